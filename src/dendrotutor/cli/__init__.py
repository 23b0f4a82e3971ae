"""The command line: commands that parse, call and print, and the keyboard loops."""
