extends Case
## Prints a default that the system's wish for reduced motion changes.


func main(_arguments):
	print("shake by default: ", Impact.settings.shake)
