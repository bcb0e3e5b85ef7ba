"""Write the students' copies of the homework, or with --grade mark a folder of submissions."""

import argparse
from pathlib import Path

from evalkit._support.language import languages
from tools import sources
from tools.homework import ASSIGNMENTS
from tools.homework.course import Course
from tools.homework.marking import find_submissions, mark_all

WARNING = "Marking runs the students' code as you. Use an account with nothing private in it."


def main() -> None:
    assignments = {source.stem.rpartition("_")[2]: source for source in ASSIGNMENTS}
    parser = argparse.ArgumentParser(prog="python -m tools.homework", description=__doc__)
    parser.add_argument("--grade", type=Path, metavar="FOLDER", help="holds ID.ipynb files")
    parser.add_argument("--number", choices=assignments, help="which homework to mark")
    parser.add_argument("--roster", type=Path, help="a text file with one student id a line")
    parser.add_argument("--language", choices=languages(), default="en")
    parser.add_argument("--out", type=Path, default=sources.ROOT / "homework")
    parser.add_argument("--cell-seconds", type=int, default=60, help="the time limit for a cell")
    parser.add_argument("--seconds", type=int, default=600, help="the time limit for a notebook")
    options = parser.parse_args()
    course = Course(options.out.resolve() / options.language, options.language)

    if not options.grade:
        for source in assignments.values():
            course.prepare(source, options.cell_seconds)
            print(f"Hand out {course.students_copy(source.stem)}")
        return
    if not (options.number and options.grade.is_dir()):
        parser.error("name a folder and a homework, as in: make grade SUBMISSIONS=folder NUMBER=1")
    if options.roster and not options.roster.is_file():
        parser.error(f"there is no file {options.roster}")
    print(WARNING)
    source = assignments[options.number]
    course.prepare(source, options.cell_seconds)
    submissions = find_submissions(options.grade, options.roster)
    print(f"The marks are in {mark_all(course, source.stem, submissions, options.seconds)}")


if __name__ == "__main__":
    main()
