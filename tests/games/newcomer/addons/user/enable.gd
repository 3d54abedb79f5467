@tool
extends "step.gd"


func run():
	await switch_plugin(true)
	check("Impact=" in project_text(), "enabling adds the autoload")
	check("[impact]" not in project_text(), "no default setting is saved")
