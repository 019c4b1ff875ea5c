"""The units of the course, the build of the labs, and the student's folder."""
