"""From a solved notebook to the students' copy, and from their answers to a gradebook.

`handout` writes the students' copy, and `bundle` an autograder. Both read `notebooks` and their
`cells`. `batch` grades a class, in this order:

1. `worksheet` reads the master as `steps` and `checks`, and `submissions` finds the notebooks.
   `downloads` and `owners` tell whose each is.
2. `plan` merges a student's cells with the master's set-up and checks.
3. `running` sends those steps, as `messages`, to a `kernel` in the `sandbox`. There `driver` keeps
   the limits, and `harness` runs each step, with `originals`, `inputs` and `failures`.
4. `marking` turns the replies into marks, which `gradebook`, `exports` and `reports` save. `sheet`
   keeps what the teacher typed, with `edits` and `revisions`. `questions` finds the prose answers.

`holding` writes the master's call, result and graph form into checks, for `assign` and `grade`.
"""
