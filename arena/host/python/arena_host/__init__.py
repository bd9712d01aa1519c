"""Runs one Python bot in each process that the host forks."""
