"""What grading a class finds, and what is written for students, the LMS and the instructor."""
