"""Declared names: a library's, config keys, MCP tools and allowed values."""
