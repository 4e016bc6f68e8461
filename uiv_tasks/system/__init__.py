"""What uiv needs of the machine: processes, secrets and pictures."""
