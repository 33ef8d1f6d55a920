"""What `mazepy check` needs beyond the page: a process for each program, and a summary."""
