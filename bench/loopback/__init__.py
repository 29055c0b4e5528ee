"""A small Discord on 127.0.0.1, for the socket tests and the benchmark."""
