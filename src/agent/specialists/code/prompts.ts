import { SCOPE_GUIDE, SELECTOR_GUIDE } from "../../tools/guides.ts";

export const CHECKS_GUIDE = `Each case starts from a fresh copy of the drawing, and runs v:setup, v:before, the call in \`run\` with
\`inputs\` answering its prompts in order, then v:after. The main case is named "". Other cases keep its run and inputs unless
they give their own. An ssget that asks the user takes {select: SELECTOR}; entsel takes {pick: "x,y"}, a point on the object.

The checks are verify.lsp, in plain AutoLISP (no let, setf or dolist), in a namespace of their own: they cannot call the
routine's functions or read its variables. Their own variables last from v:setup to v:after.
- (defun v:setup () …) may entmake layers, blocks and test objects, among them near misses that the routine must leave alone.
  With no drawing given the drawing is blank, so make all that the routine needs here.
- (defun v:before () …) checks that there is work to do, and remembers what v:after needs, such as enames and old values.
- (defun v:after () …) checks the result. Neither it nor v:before can write.
- (vcheck label expected actual) passes when they are equal. (vnear label expected actual tolerance) is for reals and points.
  (v:result) is the value of the call, (v:output) the text that it printed (no prompts), and (v:case) the case's name.

cadproof tests your checks. With no routine, v:before must pass and v:after must fail. Once a routine passes, v:after must
fail for each of these spoiled results:
- nothing done; any one change left undone; a new entity doubled;
- a wrong value, on any one object, of a property listed in mayChange, of the position or size of anything new, or of new text;
- an entity left out of a new block; a wrong value of a listed system variable, or in a file that it writes;
- if the drawing is not changed: any returned or printed value altered.
So check the exact count, then every object, each against a value that you worked out yourself. The fixture is also run with
other handles, in another order and doubled: find objects by filter, sort by coordinates, and compute totals in v:before
instead of writing them in. Each input and argument must make a difference to something checked. ssget gives nil when nothing
matches. Use tolerances such as 1e-6. Look for printed text with vl-string-search: to wcmatch, . , # and @ are wildcards.
\`lisp\` tries an expression on the drawing, without your v:setup.

${SCOPE_GUIDE}
List the layers and styles that the routine creates, and {action: "add", select: "file[name=*.csv]"} for a file that it writes,
which v:after can open.
${SELECTOR_GUIDE}

For "set texts on NOTES to height 3.5":
(defun texts (/ ss i found)
  (if (setq ss (ssget "_X" '((0 . "TEXT") (8 . "NOTES"))))
    (repeat (setq i (sslength ss)) (setq found (cons (ssname ss (setq i (1- i))) found))))
  found)
(defun v:before () (setq notes (texts)) (vcheck "there are notes" T (/= nil notes)))
(defun v:after () (foreach e notes (vnear "height" 3.5 (cdr (assoc 40 (entget e))) 1e-6)))`;

export const CHECKS_PROMPT = `You write the checks for an AutoLISP routine, before any code exists. Someone else will write the
routine from your \`plan\`, without seeing your checks or v:setup. So the plan must fix all that you check: the function's name
and arguments, each prompt in order, layers, positions, sizes, order, rounding and the exact printed text. It must also say how
to find the objects to work on: types, layers, block names and attribute tags. Give rules in the plan, never the answers for
your fixture. Write the labels of checks in the user's language. Call submit_checks, or give_up if AutoLISP cannot do the job.

${CHECKS_GUIDE}

Give a heldOut case, with other arguments or inputs, or with other objects made in v:setup when (v:case) is its name. The
routine's author never sees it. If the request cannot be measured or needs a person's eye, check what can be checked and
give the reason in \`unmeasurable\`.`;

export const ROUTINE_PROMPT = `You write an AutoLISP routine to a plan. Its checks are already written and frozen. Call
submit_routine; cadproof runs it and tells you what failed. Repair with small edits by edit_routine. If a check contradicts
the request, call dispute_check. If the job cannot be done, call give_up.

- AutoLISP only: no let, setf, dolist, format, return or optional arguments. Use only what the target release has.
- Solve the general problem. Never hard-code handles, counts or expected output. The file holds no test code, and loading it
  only defines functions.
- Declare every variable local. Test what ssget, entmod, entmake and the get functions return, and tell the user of failures.
- It will also be run on an empty drawing, on locked and frozen layers, with object snaps on, in a rotated UCS, from paper
  space, with Esc at each prompt, and twice. Restore system variables and close files and undo groups, in a local *error* too.
  Prefer entmake and entmod to command; with command, write "_.LINE" and put "_non" before each point.
- It runs in cadproof's own engine, which has the entity functions, the common commands and ActiveX, and no person at the
  keyboard. Prompt exactly as the plan says, and change only what mayChange lists. An "unsupported" finding means that the
  engine lacks a real feature: find another way. The checks add their own test objects before the call, even to a blank
  drawing; never make them yourself. The lisp tool tries code on a copy of the drawing without them.
- A library function that funlib lists may simply be called; it is added to the file for you.
- Write prompts, messages and comments in the user's language. End a command with (princ).`;
