extends PanelContainer
## Hosts and joins, from its buttons or from arguments after `--`:
## --host, --server, --join, --address=IP, --port=N and --all-gm.
## All that the sky needs of it is the multiplayer peer.

const Fit := preload("res://addons/sky_director/ui/fit.gd")
const Touch := preload("res://addons/sky_director/ui/touch.gd")

@export var director: SkyDirector

var _port := 24680
var _server_process := -1

@onready var _address: LineEdit = %Address
@onready var _all_gm: CheckBox = %AllGm


func _ready() -> void:
	(%Host as Button).pressed.connect(host)
	(%Serve as Button).pressed.connect(_serve_and_join)
	(%Join as Button).pressed.connect(join)
	(%Leave as Button).pressed.connect(leave.bind("Offline"))
	_all_gm.toggled.connect(_update_grants.unbind(1))
	multiplayer.peer_connected.connect(_update_grants.unbind(1))
	multiplayer.connected_to_server.connect(_show.bind("Joined"))
	multiplayer.connection_failed.connect(leave.bind("No server there"), CONNECT_DEFERRED)
	multiplayer.server_disconnected.connect(leave.bind("The server has gone"), CONNECT_DEFERRED)
	director.command_handled.connect(_log_command)
	_show("Offline")

	var arguments := OS.get_cmdline_user_args()
	for argument in arguments:
		if argument.begins_with("--address="):
			_address.text = argument.get_slice("=", 1)
		elif argument.begins_with("--port="):
			_port = argument.get_slice("=", 1).to_int()
	_all_gm.set_pressed_no_signal("--all-gm" in arguments)
	if "--host" in arguments or "--server" in arguments:
		host()
	elif "--join" in arguments:
		join()


func _process(_delta: float) -> void:
	Fit.wrap_row($Rows/Row as HFlowContainer, Fit.room(self).x)
	# A finger cannot hover for the tooltips.
	(%LobbyHint as Control).visible = _address.visible and ($Touch as Touch).is_in_use


func _exit_tree() -> void:
	_stop_server()


func host() -> void:
	if not _address.text.is_valid_ip_address():
		_show("Host on an IP address, such as 127.0.0.1")
		return
	var peer := _new_peer()
	peer.call(&"set_bind_ip", _address.text)
	_connect(peer, peer.call(&"create_server", _port), "Hosting")


func join() -> void:
	var peer := _new_peer()
	_connect(peer, peer.call(&"create_client", _address.text, _port), "Joining")


func leave(reason: String) -> void:
	multiplayer.multiplayer_peer.close()
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
	_stop_server()
	_show(reason)


## By name, so that this script compiles in a web export, which has no such class.
func _new_peer() -> MultiplayerPeer:
	return ClassDB.instantiate(&"ENetMultiplayerPeer")


func _connect(peer: MultiplayerPeer, error: Error, doing: String) -> void:
	if error == OK:
		multiplayer.multiplayer_peer = peer
	_show(doing if error == OK else "%s failed: %s" % [doing, error_string(error)])
	print("%s on %s:%d" % [(%Connection as Label).text.strip_edges(), _address.text, _port])


func _serve_and_join() -> void:
	var arguments: PackedStringArray = ["--headless", "--path", ProjectSettings.globalize_path("res://"), "--"]
	arguments.append_array(["--server", "--address=" + _address.text, "--port=%d" % _port])
	if _all_gm.button_pressed:
		arguments.append("--all-gm")
	_server_process = OS.create_instance(arguments)
	join()


func _stop_server() -> void:
	if _server_process > 0 and OS.is_process_running(_server_process):
		OS.kill(_server_process)
	_server_process = -1


func _update_grants() -> void:
	for peer: int in multiplayer.get_peers() if multiplayer.is_server() else PackedInt32Array():
		if _all_gm.button_pressed:
			director.grant_gm(peer)
		else:
			director.revoke_gm(peer)


func _show(state: String) -> void:
	(%Connection as Label).text = "  " + state
	var offline := multiplayer.multiplayer_peer is OfflineMultiplayerPeer
	for control: Control in [_address, %Host, %Serve, %Join]:
		control.visible = offline
	(%Leave as Control).visible = not offline
	_all_gm.visible = offline or multiplayer.is_server()


func _log_command(peer: int, command: String, ok: bool, message: String) -> void:
	if peer != multiplayer.get_unique_id():
		print("Peer %d: %s -> %s%s" % [peer, command, "" if ok else "refused: ", message])
