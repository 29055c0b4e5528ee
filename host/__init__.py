"""Running the bot on a machine: settings, the command line and the demo."""
