"""The `mark` command. `command.py` takes these steps in turn:

scheme                   which exercises there are to mark
download                 list the files, and unpack zips
roster, platforms        decide whose each file is, and fill in the gradebook
submissions              one student's files
marker, launcher         start a worker for each student, and read its result
workers                  mark one student, inside `confinement`, with:
    answers              run the statements that the answers need
    grading              check the answers, and apply the rules of docs/marks.md
    alike                recognise identical answers
results, pages           one student's marks as data, and as HTML and CSV
output                   write the files, without losing any that were edited
"""
