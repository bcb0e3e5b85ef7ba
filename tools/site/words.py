"""The site's own text. All else on a page comes from a notebook."""

from evalkit._support.language import N_

PAGES = {
    "course": N_("Judging classifiers"),
    "contents": N_("Contents"),
    "previous": N_("Previous"),
    "next": N_("Next"),
    "start": N_("Start here"),
    "slides": N_("Slides"),
    "teaching": N_("Teacher's page"),
    "credits": N_("Credits and licences"),
    "python": N_("This needs Python, so here it shows an example. To use it, open JupyterLab."),
    "forget": N_("Clear my answers"),
    "forget_question": N_("Delete your code and your quiz answers on this page?"),
    "answer": N_("Your code for {name}"),
    "check": N_("Check"),
    "stop": N_("Stop"),
    "reset": N_("Reset"),
    "keys": N_("Shift+Enter checks. Tab indents. To leave the box, press Esc and then Tab."),
    "printed": N_("Your code printed:"),
    "no_runtime": N_(
        "This copy of the site cannot check your answer. Compare it with the solution, "
        "or open this chapter in JupyterLab."
    ),
}

INDEX = {
    "lead": N_("Is your model any good? Learn to answer that by moving one threshold."),
    "no_python": N_("It all runs in your browser. You need no Python, and nothing to install."),
    "invitation": N_(
        "A spam filter has scored these emails. **Drag the handle** until no spam gets through. "
        "What happens to the real mail?"
    ),
    "real": N_("Real"),
    "spam": N_("Spam"),
    "moral": N_(
        "Every threshold makes mistakes, and you must choose which. This course shows how: "
        "**know your base rate, know what each error costs, and then choose the metric and the "
        "threshold.** It assumes no statistics beyond a mean. The short coding exercises are "
        "optional, and are checked on the page."
    ),
    "reference": N_("To keep"),
}

CREDITS = {
    "data": N_("Data credits"),
    "software": N_("Software on this site"),
    "reveal": N_("The slides use reveal.js, under the [MIT licence]({licence})."),
    "pyodide": N_(
        "The exercises run on [Pyodide]({source}) {version}, unchanged, under the "
        "[Mozilla Public License 2.0]({licence}). The first link leads to its source. "
        "It contains Python, under the [Python Software Foundation License]({python})."
    ),
    "numpy": N_(
        "They also use NumPy {version}, unchanged, under the "
        "[BSD 3-Clause licence and the licences of its parts]({licence})."
    ),
}

# exercises.js and python/answers.py show these.
CHECKING = {
    "loading": N_("Loading Python. This can take half a minute. Later checks are quick."),
    "checking": N_("Checking…"),
    "no_start": N_("Python could not start. Try again, or use a newer browser."),
    "endless": N_(
        "✗ Your code ran for {seconds} seconds, and was stopped. Look for a loop that never ends."
    ),
    "stopped": N_("Stopped."),
    "before": N_("Before your edit:"),
    "unfinished": N_("Your turn: make {name} return its answer, then press Check."),
    "crashed": N_("✗ Your code made Python stop. Change it, and check again."),
    "unreadable": N_("✗ Python cannot read line {line}."),
    "failed": N_("✗ Line {line} stopped with {problem}"),
    "no_module": N_("✗ There is no {name} here. This page has NumPy and Python's own modules."),
    "renamed": N_("✗ Your code must define a function named {name}."),
}

WORDS = PAGES | INDEX | CREDITS | CHECKING
