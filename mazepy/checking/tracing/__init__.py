"""Records a program line by line, and plays the recording in either direction."""
