extends PictureCase
## Prints a hash of each frame of a hit. The argument is how many milliseconds a frame is held up.


func main(arguments):
	backdrop()
	Impact.play("critical_hit", sprite(), BLOW)
	for frame in 30:
		OS.delay_msec(int(arguments[0]))
		print("= ", hash((await shot()).get_data()))
