"""A server's own numbers, tables and dice tables."""
