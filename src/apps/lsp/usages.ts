// The signatures of built-ins and commands, for those that the agent's function library does not describe.

/** Each line is one or more names, then `:` and their parameters. `[x]` may be left out, and `x...` repeated. */
export const FUNCTION_USAGES = `
+ - * / max min: number...
= /= < <= > >=: value value...
1+ 1- abs cos sin exp log float minusp zerop ~: number
logand logior: integer...
lsh: integer bits
gcd: integer integer
boole: operator integer...
atan: y [x]
atom listp not null numberp type vl-consp vl-symbolp vl-prin1-to-string vl-princ-to-string: value
list vl-list*: value...
car cdr caar cadr cdar cddr caddr cdddr cadddr last vl-list-length acad_strlsort: list
cons: first rest
eq: first second
and or progn: expression...
eval quote: expression
function: function
setq: name value [name-and-value...]
set vl-bb-set vl-doc-set: symbol value
boundp vl-symbol-name vl-symbol-value vl-bb-ref vl-doc-ref vl-propagate: symbol
if: test then [else]
cond: clause...
while: test expression...
repeat: count expression...
lambda: arguments expression...
defun defun-q: name arguments expression...
vlax-for: name collection expression...
atoms-family: format [names]
vl-every vl-some: test list...
vl-member-if vl-member-if-not vl-remove-if: test list
vl-position: item list
vl-sort-i: list comparison
vl-catch-all-error-p vl-catch-all-error-message: result
ascii read xstrcase vl-string->list: text
chr: code
vl-list->string: codes
vl-string-elt: text position
vl-string-left-trim vl-string-right-trim: characters text
vl-string-mismatch: first second [position1] [position2] [ignore-case]
vl-string-position: code text [start] [from-end]
vl-string-translate: from to text
angtof distof: text [mode]
prin1 print: [value] [file]
prompt: message
read-char: [file]
write-char: code [file]
load: file [on-failure]
autoload: file commands
findtrustedfile fnsplitl vl-file-delete vl-file-directory-p vl-file-size vl-file-systime vl-mkdir vl-load-all: path
vl-filename-base vl-filename-directory vl-filename-extension: path
vl-file-copy: from to [append]
vl-file-rename: from to
vl-filename-mktemp: [pattern] [folder] [extension]
startapp: program [file]
getenv getcfg: name
setenv setcfg: name value
vl-registry-read vl-registry-delete: key [name]
vl-registry-write: key [name] [value]
command-s: argument...
getcorner: base [prompt]
getorient: [base] [prompt]
getfiled: title default extension flags
nentsel: [prompt]
nentselp: [prompt] [point]
grread: [track] [all-keys] [cursor]
grdraw: from to color [highlight]
grvecs: vectors [matrix]
redraw: [ename] [mode]
osnap: point modes
acad_colordlg: color [allow-bylayer]
ssnamex: set [index]
dictnext: dictionary [rewind]
dictremove: dictionary key
dictrename: dictionary old-key new-key
getpropertyvalue: ename property [index] [name]
setpropertyvalue: ename property value
new_dialog: name dcl-id [action] [position]
action_tile: key code
set_tile client_data_tile: key value
get_tile dimx_tile dimy_tile start_image: key
get_attr: key attribute
mode_tile: key mode
start_list: key [operation] [index]
add_list: text
done_dialog: [status]
unload_dialog: dcl-id
vlax-get vlax-get-property: object property
vlax-put vlax-put-property: object property value
vlax-invoke-method: object method argument...
vlax-property-available-p: object property [writable]
vlax-method-applicable-p: object method
vlax-erased-p vlax-release-object vlax-vla-object->ename vlax-write-enabled-p vlax-read-enabled-p: object
vlax-dump-object: object [methods]
vlax-map-collection: collection function
vlax-create-object vlax-get-object vlax-get-or-create-object: program-id
vlax-make-variant: [value] [type]
vlax-variant-value vlax-variant-type: variant
vlax-make-safearray: type bounds...
vlax-safearray->list vlax-safearray-get-dim: array
vlax-safearray-fill: array values
vlax-safearray-get-element: array index...
vlax-safearray-put-element: array index... value
vlax-safearray-get-l-bound vlax-safearray-get-u-bound: array dimension
vlax-tmatrix: rows
vlax-ldata-get: dictionary key [default] [private]
vlax-ldata-put: dictionary key value [private]
vlax-ldata-delete: dictionary key [private]
vlax-curve-getstartparam vlax-curve-isplanar vlax-curve-isperiodic: curve
vlax-curve-getdistatpoint vlax-curve-getparamatpoint: curve point
vlax-curve-getparamatdist: curve distance
vlax-curve-getpointatparam vlax-curve-getsecondderiv: curve parameter
vlax-curve-getclosestpointtoprojection: curve point normal [extend]
vlr-object-reactor: owners data callbacks
vlr-editor-reactor vlr-command-reactor vlr-acdb-reactor vlr-sysvar-reactor vlr-lisp-reactor: data callbacks
vcheck: label expected actual
vnear: label expected actual tolerance
vla-item: collection index-or-name
vla-addpoint: space point
vla-addpolyline vla-add3dpoly: space coordinates
vla-addellipse: space center major-axis ratio
vla-addspline: space points start-tangent end-tangent
vla-addray vla-addxline: space first second
vla-addregion: space curves
vla-addleader: space points annotation type
vla-addmleader: space points index
vla-addtable: space position rows columns row-height column-width
vla-addattribute: block height mode prompt position tag value
vla-adddimangular: space vertex first second text-position
vla-adddimradial: space center chord-point leader-length
vla-adddimdiametric: space chord-point far-chord-point leader-length
vla-appendouterloop vla-appendinnerloop: hatch curves
vla-arraypolar: object count radians center
vla-transformby: object matrix
vla-getbulge: polyline index
vla-setbulge: polyline index bulge
vla-addvertex: polyline index point
vla-getxdata: object application codes values
vla-setxdata: object codes values
vla-settext: table row column text
vla-gettext: table row column
vla-copyobjects: document objects [owner] [pairs]
vla-getvariable: document name
vla-setvariable: document name value
vla-sendcommand: document text
vla-regen: document viewports
vla-zoomwindow: application first second
vla-highlight: object flag
`;

/** The usual sequence of answers to the commonest commands, when Lisp runs them. */
export const COMMAND_USAGES = `
LINE PLINE: point point... ""
CIRCLE: center radius
ARC: start second end
ELLIPSE: axis-start axis-end other-half-axis
RECTANG: corner other-corner
POLYGON: sides center "_I"|"_C" radius
POINT: point
DONUT: inside-diameter outside-diameter center... ""
TEXT: point height rotation text
INSERT: block point x-scale y-scale rotation [attribute...]
BLOCK: name base objects ""
ERASE: objects ""
EXPLODE: object
MOVE COPY: objects "" base second-point
ROTATE: objects "" base angle
SCALE: objects "" base factor
MIRROR: objects "" first second erase-source
STRETCH: objects "" base second-point
OFFSET: distance object side ""
TRIM EXTEND: edges "" pick... ""
BREAK: pick second-point
FILLET CHAMFER: first-pick second-pick
DIVIDE: object segments
MEASURE: object length
CHPROP: objects "" option value ""
PEDIT: polyline option... ""
LAYER: option name... ""
DIMLINEAR DIMALIGNED: first-origin second-origin line-position
DIMRADIUS DIMDIAMETER: pick line-position
SETVAR: variable value
ZOOM UCS UNDO: option...
PURGE: type names verify-each
`;
