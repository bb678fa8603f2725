"""Keys, personal assignments, marking and gradebooks.

Start at `assign` and `grade`, which do a whole class. They use, from the bottom up:

engine     calculates a workbook's formulas without Excel
key        reads and checks a key, and solves it on any version of its data
marking    marks one student's answers
lms        rosters, zips of submissions, and the marks for Moodle, Canvas and Blackboard
handouts   each student's data, and the workbook that goes out and comes back
results    the class's marks and notices, the feedback and the instructor's report
gradebook  the workbook in which the instructor types marks, written and read back

`checking` has Verify Reports and Calculate Formulas, and `commands` declares the Instructor menu.
"""
