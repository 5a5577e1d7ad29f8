"""The loop that trains every torch network, and what the character networks learn with."""
