"""The one way through that every command and button takes."""
