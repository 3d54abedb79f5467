extends Case
## Prints the bits of some evaluations.


func main(_arguments):
	for step in 60:
		var event = make(
			ImpactShakeEvent, {id = str(step), pattern = step % 3, elapsed = step / 130.0}
		)
		var result = ImpactShakeConfig.new().evaluate(ImpactShakeState.new(), [event])
		print("= ", var_to_bytes(result.transform).hex_encode())
