"""The `stablegrn` command: a thin shell over the library."""
