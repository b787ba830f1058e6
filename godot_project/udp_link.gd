extends Node
## Makes a director follow the Rust server in rust/sky-core/examples/udp_server.rs, over plain UDP.

const SERVER := 1

@export var director: SkyDirector
@export var address := "127.0.0.1"
@export var port := 24681

var _socket := PacketPeerUDP.new()


func _ready() -> void:
	_socket.connect_to_host(address, port)
	director.network_mode = SkyDirector.NETWORK_CUSTOM_CLIENT
	director.packet_ready.connect(_send)


func _process(_delta: float) -> void:
	while _socket.get_available_packet_count() > 0:
		director.receive_packet(SERVER, _socket.get_packet())


func _send(_peer: int, packet: PackedByteArray, _reliable: bool) -> void:
	_socket.put_packet(packet)
