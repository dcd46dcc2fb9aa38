import type { help as english } from "../en/help.ts";

/** Chinese help, keyed by the English text. tests/apps/cli/help.test.ts lists any that is missing or no longer used. */
export const HELP_TEXTS: Readonly<Record<string, string>> = {
  "Usage:": "用法：",
  "A CAD agent that proves its work.": "能证明自己工作成果的 CAD 智能体。",
  "output the version number": "显示版本号",
  "display help for command": "显示命令的帮助",
  "Options:": "选项：",
  "Watch a silent failure being caught; needs no model": "演示如何发现静默失败；不需要模型",
  "Choose the model, CAD release and host; trust a folder": "选择模型、CAD 版本和宿主；信任文件夹",
  "Start the web workbench and the HTTP API": "启动网页工作台和 HTTP API",
  "Talk to the agent in the terminal": "在终端中与智能体对话",
  "Check and repair the set-up": "检查并修复配置",
  "Start here:": "从这里开始：",
  "Verify task folders": "验证任务文件夹",
  "Run AutoLISP, or start a REPL": "运行 AutoLISP，或启动 REPL",
  "Run a .scr script": "运行 .scr 脚本",
  "Find faults in AutoLISP files without running them": "不运行代码，查找 AutoLISP 文件中的问题",
  "Indent AutoLISP files": "整理 AutoLISP 文件的缩进",
  "Try every command of a Lisp library, and report which run": "试运行 Lisp 库中的每个命令，报告哪些能运行",
  "Serve AutoLISP to an editor, as a language server": "作为语言服务器，为编辑器提供 AutoLISP 支持",
  "Debug AutoLISP from an editor, as a debug adapter": "作为调试适配器，在编辑器中调试 AutoLISP",
  "Search built-ins, your Lisp library and verified routines": "搜索内置函数、你的 Lisp 库和已验证的程序",
  "AutoLISP, with no model:": "AutoLISP（不需要模型）：",
  "Give a plain request to the agent": "用日常语言向智能体提出需求",
  "Have a model write, check, repair and deliver a routine": "让模型编写、检查、修复并交付程序",
  "Have a model draw, check and review something": "让模型绘图、检查并复核",
  "Report on a drawing, or write a schedule": "分析图纸，或生成明细表",
  "Lint, try and review AutoLISP": "检查、试运行并审查 AutoLISP",
  "List, picture and explain how two drawings differ": "列出、图示并解释两张图纸的差异",
  "Write checks for existing AutoLISP, scored by mutation": "为现有 AutoLISP 编写检查，并用变异测试评分",
  "Find out why a run failed": "查明某次运行失败的原因",
  "Keep preferences, file routines as skills, draft specialists": "保存偏好、把程序归档为技能、起草专家",
  "Split a task among the specialists": "把任务分给多个专家",
  "Run the steps of a workflow file": "运行工作流文件中的步骤",
  "List stored conversations": "列出已保存的对话",
  "Show token and run statistics": "显示 token 和运行统计",
  "The agent:": "智能体：",
  "Run a routine, script, batch or task on many drawings": "对多张图纸运行程序、脚本、批处理或任务",
  "Take drawings from a queue that `each` fills": "处理 `each` 放入队列的图纸",
  "Serve the drawing verbs to an agent over MCP": "通过 MCP 向智能体提供图纸操作",
  "Compare the engine with a real CAD program": "把引擎与真实的 CAD 程序对比",
  "Score the verifier, or a model, on the benchmark tasks": "用基准任务为验证器或模型评分",
  "Folders, servers and tests:": "文件夹、服务器和测试：",
  "The host, the limits of this session, and the drawing's file, version, units and layouts.":
    "显示宿主、本会话的限制，以及图纸的文件、版本、单位和布局。",
  "Read one thing in full, or list a collection: /, /model, a handle, /layers, /layer[@name=WALL], /blocks, /layouts, /xrefs, /sysvars…":
    "完整读取一个对象，或列出一个集合：/、/model、句柄、/layers、/layer[@name=WALL]、/blocks、/layouts、/xrefs、/sysvars…",
  "Find by selector: line[layer=WALL][length>=3000], entity[text~=客厅], entity[inside=0,0;60,40], layer[name~=dim]. See `help selectors`.":
    "按选择器查找：line[layer=WALL][length>=3000]、entity[text~=客厅]、entity[inside=0,0;60,40]、layer[name~=dim]。参见 `help selectors`。",
  "Add an entity, layer, block, style, layout or xref; or copy with `from`. `help TYPE` lists a type's props.":
    "添加图元、图层、块、样式、布局或外部参照；或用 `from` 复制。`help 类型` 列出该类型的特性。",
  "Set props on all that `path` matches. Entities also take move=dx,dy, rotate=degrees, scaleBy and base; texts take find and replace.":
    "设置 `path` 匹配的所有对象的特性。图元还接受 move=dx,dy、rotate=角度、scaleBy 和 base；文字接受 find 和 replace。",
  "Remove what `path` matches. With no condition, or over 100 things, it needs force.":
    "删除 `path` 匹配的对象。没有条件或超过 100 个时需要 force。",
  "Drafting operations on entities; reload, bind or detach on xrefs; upkeep on /, where dwg may be a folder. `help edit ACTION` lists the props.":
    "对图元进行编辑；重载、绑定或拆离外部参照；对 / 进行整理，此时 dwg 可以是文件夹。`help edit 动作` 列出特性。",
  'Several calls, all or nothing. An item is {"command":"add"|"set"|"remove"|"edit"|"check"|"measure"|"query", …its arguments}; "$N" stands for the result of item N, from 0.':
    '执行多个调用，要么全部成功，要么全部撤销。每项形如 {"command":"add"|"set"|"remove"|"edit"|"check"|"measure"|"query", …参数}；"$N" 表示第 N 项的结果，从 0 算起。',
  "Total area or length of what `selector` matches (props: unit); distance (props: from, to); convert (props: value, from, to).":
    "`selector` 匹配对象的总面积或总长度（特性：unit）；距离（特性：from、to）；单位换算（特性：value、from、to）。",
  "PASS or FAIL on true geometry. overlap: none overlap. adjacent: props with, gap. inside: props boundary. standards: props against, a template; no selector. A FAIL rolls back a batch.":
    "按真实几何给出 PASS 或 FAIL。overlap：互不重叠。adjacent：特性 with、gap。inside：特性 boundary。standards：特性 against 指定样板，不用选择器。FAIL 会回滚批处理。",
  "A picture of the drawing. props: output (.png, .svg), layout, window=x1,y1;x2,y2, around=SELECTOR, width, background.":
    "生成图纸的图片。特性：output（.png、.svg）、layout、window=x1,y1;x2,y2、around=选择器、width、background。",
  "A vector PDF, to scale. props: output, layout, paper=A3, scale=1:100, window, monochrome.":
    "按比例输出矢量 PDF。特性：output、layout、paper=A3、scale=1:100、window、monochrome。",
  "One searchable PDF of all layouts and model-space frames.": "把所有布局和模型空间图框发布为一个可搜索的 PDF。",
  "Count entities by type, layer, block and space, with the extents. A good first look at a drawing.":
    "按类型、图层、块和空间统计图元，并给出范围。适合初步了解图纸。",
  "Write a batch that rebuilds the drawing in an empty one, and list what it leaves out or only approximates.":
    "写出能在空图中重建本图的批处理，并列出遗漏或只能近似的内容。",
  "What changed from `before` to `after` (default: the drawing). Two folders too. output: a coloured picture (.png, .svg), or an .html report; as=lisp gives an AutoLISP patch.":
    "从 `before` 到 `after`（默认为当前图纸）的变化。也可比较两个文件夹。output：彩色图片（.png、.svg）或 .html 报告；as=lisp 生成 AutoLISP 补丁。",
  "Matches to a .csv or .xlsx. props: output, columns=layer,Door=attributes.NO, groupBy, sum, nested. dwg may be a folder.":
    "把匹配对象导出为 .csv 或 .xlsx。特性：output、columns=layer,Door=attributes.NO、groupBy、sum、nested。dwg 可以是文件夹。",
  "Write the changed cells of a .csv or .xlsx back. Rows match by handle, or by props key=COLUMN. dwg may be a folder.":
    "把 .csv 或 .xlsx 中改动的单元格写回图纸。各行按句柄匹配，或按特性 key=列名 匹配。dwg 可以是文件夹。",
  "A ZIP of drawings with their xrefs, images, fonts and plot styles, on relative paths, and what is missing.":
    "把图纸连同外部参照、图像、字体和打印样式按相对路径打包为 ZIP，并列出缺失的文件。",
  "Make an empty drawing (.dxf or .dwg), in millimetres unless props has units. It becomes the current one.":
    "新建空图纸（.dxf 或 .dwg），并设为当前图纸。未给出特性 units 时单位为毫米。",
  "Copy or convert the drawing to `as` (.dxf or .dwg). props: version=2018. Changing verbs save by themselves, except in a running CAD program.":
    "把图纸复制或转换为 `as`（.dxf 或 .dwg）。特性：version=2018。修改类操作会自动保存，在运行中的 CAD 程序里除外。",
  "Remember the drawing as it is now, for rollback.": "记住图纸的当前状态，供 rollback 使用。",
  "Return to a mark; by default the newest.": "回到某个标记；默认为最新的。",
  "Take back the last changing calls. A batch is one step.": "撤销最近的修改。一次批处理算一步。",
  "The changes made to a drawing, the newest first, and its marks.": "图纸的修改记录（最新的在前）和标记。",
  "List the CAD programs that verbs can work in, with their open drawings.": "列出可供操作的 CAD 程序及其打开的图纸。",
  "Reference for a verb, an action, a type, selectors or paths: `polyline`, `edit trim`, `selectors`.":
    "查阅操作、动作、类型、选择器或路径的说明：`polyline`、`edit trim`、`selectors`。",
  "Drawing verbs:": "图纸操作：",
  "print one JSON document": "输出一个 JSON 文档",
  "where to write the delivery": "交付物的保存位置",
  "save this provider, with no questions": "直接保存这个服务商，不再提问",
  "save this model": "保存这个模型",
  "save this address": "保存这个地址",
  "save this key": "保存这个密钥",
  "save this CAD release": "保存这个 CAD 版本",
  "save this host": "保存这个宿主",
  "let this folder's cadproof.yaml and .env give any setting": "允许本文件夹的 cadproof.yaml 和 .env 给出任何设置",
  "take that back": "取消信任",
  "print the settings in force": "显示当前生效的设置",
  "the port, 7141 by default; 0 picks a free one": "端口，默认 7141；0 表示任选一个空闲端口",
  "the address, 127.0.0.1 by default; any other needs a token": "地址，默认 127.0.0.1；其他地址需要令牌",
  "what clients must send as a bearer token; also CADPROOF_TOKEN":
    "客户端必须发送的 Bearer 令牌；也可用 CADPROOF_TOKEN",
  "the CAD release that code is written for": "代码面向的 CAD 版本",
  "refuse every change to a drawing": "拒绝对图纸的任何修改",
  "serve the lisp and script verbs": "提供 lisp 和 script 操作",
  "open the workbench in the browser, with a token of its own; it may then open any folder":
    "在浏览器中打开工作台，使用专用令牌；此时可以打开任何文件夹",
  "openai, anthropic, gemini, deepseek, qwen, glm, kimi, ollama or vllm":
    "openai、anthropic、gemini、deepseek、qwen、glm、kimi、ollama 或 vllm",
  "the model": "模型",
  "the model's address; alone, it means OpenAI-compatible": "模型的地址；单独给出时表示 OpenAI 兼容接口",
  "the model's temperature": "模型的温度",
  "the longest reply": "回复的最大长度",
  "the most model turns in one step": "每一步中模型的最多轮数",
  "how often failed work goes back to the model": "失败的工作最多退回模型几次",
  "the CAD release, such as autocad-2018": "CAD 版本，例如 autocad-2018",
  "change no drawing and no file in the workspace": "不修改任何图纸和工作区中的文件",
  "reuse no earlier reply": "不复用以前的回复",
  "continue a conversation; without an id, the last one in this folder":
    "继续某个对话；不给 id 时继续本文件夹中的上一个",
  "the drawing to work on": "要处理的图纸",
  "make risky repairs without asking": "不经询问就进行有风险的修复",
  "task folders, or folders that hold them": "任务文件夹，或包含它们的文件夹",
  "Arguments:": "参数：",
  "embedded, console, live or mcp": "embedded、console、live 或 mcp",
  "on a real host, run code that reaches outside the drawing without asking":
    "在真实宿主上，不经询问就运行会影响图纸之外的代码",
  "the routine, in place of main.lsp": "程序文件，代替 main.lsp",
  "the checks, in place of verify.lsp": "检查文件，代替 verify.lsp",
  "the drawing, in place of the task's": "图纸，代替任务指定的图纸",
  "the CAD release, in place of the task's": "CAD 版本，代替任务指定的版本",
  "the encoding of the Lisp files": "Lisp 文件的编码",
  "the limit on one run": "单次运行的时限",
  "how much to try": "验证的深度",
  "run only this trial, to replay its counterexample": "只运行这项试验，以重现其反例",
  "what generated drawings grow from": "生成图纸所用的随机种子",
  "write the routine and its reports here": "把程序及其报告写到这里",
  "write JUnit XML here": "把 JUnit XML 写到这里",
  "verify again whenever a file changes": "文件一有变化就重新验证",
  "read the code from a file": "从文件读取代码",
  "the drawing; otherwise a blank one": "图纸；默认为空图",
  "write the drawing back, keeping a .bak": "写回图纸，并保留 .bak",
  "save even if the file format loses something": "即使文件格式会丢失内容也保存",
  "the answer to the next prompt; repeatable": "对下一个提示的回答；可重复",
  "the CAD release; otherwise your setting, or the newest AutoCAD": "CAD 版本；默认为你的设置，或最新的 AutoCAD",
  "the encoding of the file": "文件的编码",
  "the limit on the run": "运行的时限",
  "list which line made, changed or erased what; a failed run always does":
    "列出哪一行创建、修改或删除了什么；运行失败时总会列出",
  "keep the files that the code writes here": "把代码写出的文件保存在这里",
  "AutoLISP files, folders or patterns. The files see each other's definitions":
    "AutoLISP 文件、文件夹或通配符。各文件的定义互相可见",
  "the CAD release that they must run on (default: your setting, or autocad-2014)":
    "必须能运行的 CAD 版本（默认为你的设置，或 autocad-2014）",
  "the files' encoding (default: Unicode, or your encoding setting)":
    "文件的编码（默认为 Unicode，或你的 encoding 设置）",
  "AutoLISP files, folders or patterns": "AutoLISP 文件、文件夹或通配符",
  "rewrite the files instead of printing them": "直接改写文件，而不是输出",
  "only list the files that would change, and exit 1 if there are any": "只列出会被改动的文件；如有则以 1 退出",
  "a folder of AutoLISP files": "存放 AutoLISP 文件的文件夹",
  "the CAD release to try them on (default: your setting, or autocad-2027)":
    "试运行所用的 CAD 版本（默认为你的设置，或 autocad-2027）",
  "where health.html and health.csv go": "health.html 和 health.csv 的保存位置",
  "the code page of the files that are not Unicode": "非 Unicode 文件的代码页",
  "the CAD release that the code must run on, unless the editor names one":
    "代码必须能运行的 CAD 版本，编辑器另有指定时除外",
  "has no effect; editors add it": "没有作用；编辑器会加上它",
  "end when this process does": "该进程结束时退出",
  "a name or phrase, a request, or a category to list": "名称或短语、需求，或要列出的类别",
  "also look in this folder of Lisp; may be repeated": "同时在这个 Lisp 文件夹中查找；可重复",
  "recommend only what this release has": "只推荐该版本具有的函数",
  "the most results": "结果的最大数量",
  "what you want, in your own words": "用你自己的话说明需求",
  "give it to this specialist, which may be one of your own": "交给这个专家，也可以是你自定义的",
  "the drawing": "图纸",
  "attach a picture; may be repeated": "附上图片；可重复",
  "where the result goes": "结果的保存位置",
  "what the routine should do": "程序要做什么",
  "the drawing to try it on; it is not changed": "用来试运行的图纸；不会被修改",
  "a routine to fix or extend, or a data file that it reads; may be repeated":
    "要修复或扩展的程序，或它读取的数据文件；可重复",
  "the delivery folder; by default a new one under deliveries/": "交付文件夹；默认在 deliveries/ 下新建",
  "what to draw or change": "要绘制或修改什么",
  "the drawing; it is made if it does not exist": "图纸；不存在则新建",
  "attach a sketch; may be repeated": "附上草图；可重复",
  "what you want to know": "你想了解什么",
  "write a schedule here, as .csv or .xlsx": "把明细表写到这里，格式为 .csv 或 .xlsx",
  "what the schedule lists; this needs no model": "明细表列出的对象；不需要模型",
  "its columns, such as name,layer,attributes.NUMBER": "明细表的列，例如 name,layer,attributes.NUMBER",
  "AutoLISP files": "AutoLISP 文件",
  "the drawing for the trial run; it is not changed": "用来试运行的图纸；不会被修改",
  "what the review should look at": "审查的重点",
  "the earlier drawing": "较早的图纸",
  "the later drawing": "较晚的图纸",
  "the picture, as .png or .svg; by default a new file in this folder":
    "图片，格式为 .png 或 .svg；默认在本文件夹中新建",
  "the AutoLISP file": "AutoLISP 文件",
  "what the routine is meant to do": "程序应当做什么",
  "the task folder to write; by default a new one under deliveries/": "要写出的任务文件夹；默认在 deliveries/ 下新建",
  "what went wrong": "出了什么问题",
  "what to keep, file or draft": "要保存、归档或起草什么",
  "a task with several parts": "包含多个部分的任务",
  "a YAML or JSON file": "YAML 或 JSON 文件",
  "the value of {name}; may be repeated": "{name} 的值；可重复",
  "the value of {file}": "{file} 的值",
  "the drawing of every step, and the value of {dwg}": "每一步使用的图纸，也是 {dwg} 的值",
  "validate the workflow, and run nothing": "只校验工作流，不运行",
  "forget the steps that an interrupted run finished": "不沿用中断的运行已完成的步骤",
  'files, folders or patterns such as "plans/**/*.dwg"': '文件、文件夹或通配符，例如 "plans/**/*.dwg"',
  "a task: it must be verified, and its checks must pass on each drawing":
    "任务：它必须通过验证，且其检查在每张图纸上都必须通过",
  "an AutoLISP routine": "AutoLISP 程序",
  "a .scr script": ".scr 脚本",
  "a JSON batch of drawing verbs": "图纸操作的 JSON 批处理",
  "with --file, the form that starts the routine": "与 --file 同用：启动程序的表达式",
  "with --file, the answer to the next prompt; repeatable": "与 --file 同用：对下一个提示的回答；可重复",
  "write the drawings that pass, keeping a .bak of each; otherwise it is a dry run":
    "写回通过的图纸，并各保留一个 .bak；否则只是试运行",
  "also work on drawings that this work has already saved": "对这项工作已保存过的图纸也再做一次",
  "threads; otherwise one for each core": "线程数；默认每个核心一个",
  "send the drawings to `cadproof worker` processes through this Redis":
    "通过这个 Redis 把图纸发给 `cadproof worker` 进程",
  "embedded, console or live": "embedded、console 或 live",
  "the CAD release; otherwise the task's, or your setting": "CAD 版本；默认为任务指定的版本，或你的设置",
  "the encoding of the code": "代码的编码",
  "the limit on each run": "每次运行的时限",
  "for the summary, and the files that the code writes": "存放汇总和代码写出的文件",
  "the Redis that `cadproof each --queue` sends to": "`cadproof each --queue` 所用的 Redis",
  "a host that this machine has; repeatable; otherwise embedded": "本机具有的宿主；可重复；默认为 embedded",
  "on a real host, run code that reaches outside the drawing": "在真实宿主上，运行会影响图纸之外的代码",
  "where the sender's folder is on this machine; repeatable": "发送方的文件夹在本机上的位置；可重复",
  "take jobs in this folder; repeatable; otherwise the working folder and those of --map":
    "接受这个文件夹中的作业；可重复；默认为工作文件夹和 --map 中的文件夹",
  "how long after this worker dies its jobs go to another": "本进程终止多久之后，其作业转给其他进程",
  "print the entry for claude, cursor, codex or vscode, with the other options":
    "输出 claude、cursor、codex 或 vscode 的配置项，并带上其他选项",
  "serve on 127.0.0.1, in place of stdio": "在 127.0.0.1 上提供服务，代替 stdio",
  "for --http": "用于 --http",
  "for --http: the bearer token that clients must send (or CADPROOF_MCP_TOKEN)":
    "用于 --http：客户端必须发送的 Bearer 令牌（或 CADPROOF_MCP_TOKEN）",
  "the drawing of calls that name none": "调用未指定图纸时使用的图纸",
  "a folder that calls may use; repeatable (default: the working folder)":
    "调用可以使用的文件夹；可重复（默认为工作文件夹）",
  "refuse every change": "拒绝任何修改",
  "offer the lisp and script tools": "提供 lisp 和 script 工具",
  "such as strings or commands-drawing; otherwise all": "例如 strings 或 commands-drawing；默认为全部",
  "where the report goes": "报告的保存位置",
  "task folders; by default the model-written set that ships with cadproof":
    "任务文件夹；默认为 cadproof 自带的、由模型编写的任务集",
  "score the verifier even though a model is set": "即使设置了模型，也为验证器评分",
  "Drawing file; default: the last one named": "图纸文件；默认为上次指定的",
  "Examples:": "示例：",
  "Path, handles or selector": "路径、句柄或选择器",
  "Levels of children; 0 for none": "子对象的层数；0 表示不列出",
  "Only these props, such as layer,area,bounds": "只显示这些特性，例如 layer,area,bounds",
  "Selector, path or handles": "选择器、路径或句柄",
  "Also inside blocks and xrefs, once for each time that it shows": "也查找块和外部参照的内部，每显示一次算一个",
  "/model (default), /layout[@name=N], /block[@name=N], /layers…":
    "/model（默认）、/layout[@name=N]、/block[@name=N]、/layers…",
  "What to copy": "要复制的对象",
  "a prop; repeatable": "一个特性；可重复",
  "A JSON file of items": "存放各项的 JSON 文件",
  "Keep the items that work": "保留成功的项",
  "With bestEffort, stop at the first that fails": "与 bestEffort 同用：在第一个失败处停止",
  "What to frame": "要显示的范围",
  "A .json file; otherwise the items are in the reply": ".json 文件；否则各项在回复中给出",
  "Write `after` here, with revision clouds": "把 `after` 加上修订云线后写到这里",
  "Files, folders or patterns": "文件、文件夹或通配符",
  "Run AutoLISP on the drawing. Its changes are kept only with save.":
    "对图纸运行 AutoLISP。只有给出 save 才保留修改。",
  "Run a command script (.scr) on the drawing. Its changes are kept only with save.":
    "对图纸运行命令脚本（.scr）。只有给出 save 才保留修改。",
  "Find faults in AutoLISP files and folders, or in `code`, without running it.":
    "不运行代码，查找 AutoLISP 文件、文件夹或 `code` 中的问题。",
  "Run a task folder (task.yaml, main.lsp, verify.lsp) on a copy of its drawing, and test its checks. Only the verdict `verified` is proof. See `help tasks`.":
    "在图纸副本上运行任务文件夹（task.yaml、main.lsp、verify.lsp），并测试其检查。只有结论 `verified` 才算证明。参见 `help tasks`。",
  "Points are x,y; lists of points x,y;x,y; angles are degrees.": "点写作 x,y；点列表写作 x,y;x,y；角度以度为单位。",
  required: "必需",
  "Beside the props of `help TYPE`:": "除 `help 类型` 列出的特性外，还有：",
  "by dx,dy": "位移 dx,dy",
  "by this much, counter-clockwise": "逆时针旋转的角度",
  "of rotate and scaleBy; default: the middle of the entities": "rotate 和 scaleBy 的基点；默认为图元的中心",
  "in any entity that holds text, in any case; on / in the whole drawing, blocks included":
    "在任何含文字的图元中查找，不分大小写；用于 / 时查找整张图纸，包括块",
  "what find becomes; formatting is kept": "替换 find 的文字；格式保持不变",
  "find also in the definitions of the blocks that the inserts show": "也在块参照所用的块定义中查找",
  "Add parallel curves.": "偏移出平行的曲线。",
  "Add mirrored copies.": "添加镜像副本。",
  "Add copies in a grid, a row or a circle.": "按矩形、直线或环形阵列添加副本。",
  "Replace inserts, polylines, dimensions and hatches with their parts.":
    "把块参照、多段线、标注和填充分解为其组成部分。",
  "Cut a curve at a point, or take out the part between two.": "在一点处打断曲线，或去掉两点之间的部分。",
  "Join curves that meet end to end.": "合并首尾相接的曲线。",
  "Cut a curve back to edges.": "把曲线修剪到边界。",
  "Lengthen a curve up to an edge.": "把曲线延伸到边界。",
  "Round a corner.": "倒圆角。",
  "Bevel a corner.": "倒角。",
  "Check that an xref's file reads, and mark it loaded.": "检查外部参照的文件能否读取，并标记为已加载。",
  "Keep an xref attached, and stop showing it.": "保持外部参照的附着，但不再显示。",
  "Make an xref an ordinary block.": "把外部参照绑定为普通块。",
  "Evaluate the fields of these entities, or with / all of them.": "更新这些图元中的字段；用 / 时更新全部字段。",
  "Remove an xref with its inserts.": "拆离外部参照及其块参照。",
  "Map, mend and purge layers and styles, and set ByLayer, so that `check standards` passes.":
    "映射、修正并清理图层和样式，并设为 ByLayer，使 `check standards` 通过。",
  "Remove unused blocks, layers, linetypes and styles: all with /, or those of a selector.":
    "清理未使用的块、图层、线型和样式：用 / 清理全部，或用选择器指定。",
  "Remove duplicates, and join lines that lie along each other.": "删除重复对象，并合并互相重叠的直线。",
  "Mend names and pointers that lead nowhere.": "修复指向不存在对象的名称和指针。",
  "Find the files of missing xrefs, images and underlays.": "查找缺失的外部参照、图像和参考底图文件。",
  "negative for the other side": "负值表示另一侧",
  "outside (default for closed curves and arcs), inside, left (default for others), right; or a point":
    "outside（闭合曲线和圆弧的默认值）、inside、left（其他曲线的默认值）、right；或一个点",
  "a point on the wanted side; without distance, the offset goes through it":
    "所需一侧的一个点；不给 distance 时，偏移结果通过该点",
  "two points": "两个点",
  "false mirrors the originals": "false 表示直接镜像原对象",
  "with center, a polar array; with step, a row. It includes the original":
    "与 center 同用为环形阵列；与 step 同用为直线阵列。包含原对象",
  "handles, a path or a selector": "句柄、路径或选择器",
  "ends this far apart still meet": "相距不超过此值的端点也算相接",
  "on the part to remove": "要去掉的部分上的点",
  "default: every other entity of its space": "默认为同一空间中的所有其他图元",
  "near the end to extend; default: the end nearer to the edges": "靠近要延伸的一端的点；默认为离边界较近的一端",
  "the second curve; without it, every corner of a polyline": "第二条曲线；不给出时处理多段线的每个角",
  "a point on the part of each that stays; default: their middles": "各曲线要保留的部分上的点；默认为中点",
  "default true": "默认 true",
  "along the second curve; default: the same": "沿第二条曲线的距离；默认相同",
  "bind (default) names its layers NAME$0$LAYER; insert merges them":
    "bind（默认）把图层命名为 NAME$0$LAYER；insert 合并同名图层",
  "a template drawing": "样板图纸",
  "also application names": "也清理注册应用程序名",
  "default 0.000001": "默认 0.000001",
  "props that may differ: layer,color,linetype,linetypeScale,lineWeight,transparency":
    "允许不同的特性：layer,color,linetype,linetypeScale,lineWeight,transparency",
  "The total area of closed curves and hatches.": "闭合曲线和填充的总面积。",
  "such as m or m2; default: drawing units": "例如 m 或 m2；默认为图形单位",
  "The total length of curves.": "曲线的总长度。",
  "Between two points, or the shortest gap between entities, seen from above.":
    "两点之间的距离，或图元之间的最短距离，按俯视计算。",
  "a point or entities; default: the selector": "点或图元；默认为选择器匹配的对象",
  "a point or entities; not needed if the selector matches two": "点或图元；选择器匹配两个对象时可省略",
  "mm cm m km in ft yd mi, m2 ft2 ha acre mu, m3, deg rad…":
    "mm cm m km in ft yd mi，m2 ft2 ha acre mu（亩），m3，deg rad…",
  "PASS if none overlap. A shared edge is no overlap. Each failing pair comes with its area.":
    "互不重叠则 PASS。共用的边不算重叠。每对重叠的对象都给出重叠面积。",
  "compare with these, not with each other": "与这些对象比较，而不是互相比较",
  "an area that does not count": "可以忽略的面积",
  "PASS if each faces one of the others along a stretch of edge, at most `gap` away, and overlaps none. Meeting at a corner is not enough.":
    "每个对象都有一段边与另一个对象相对、相距不超过 `gap`，且互不重叠，则 PASS。只在角点相接不算。",
  "default: the others that were selected": "默认为选中的其他对象",
  "the wall's thickness; default 0": "墙厚；默认 0",
  "of the shared stretch": "相对的那段边的最小长度",
  "PASS if each lies within the boundary or on it. Each failure comes with how far out it reaches, and where.":
    "每个对象都在边界之内或之上则 PASS。每处失败都给出超出的距离和位置。",
  "several count as their union": "多个边界按其并集计算",
  "a distance that does not count": "可以忽略的距离",
  "PASS if the layers and styles are the template's, and entities are ByLayer.":
    "图层和样式与样板一致，且图元随层，则 PASS。",
  "Render PNG or SVG. A caller that can see also gets the PNG itself.":
    "渲染 PNG 或 SVG。能看图的调用方还会收到 PNG 本身。",
  "a .png or .svg file": ".png 或 .svg 文件",
  "default Model": "默认 Model",
  "x1,y1;x2,y2; default: everything": "x1,y1;x2,y2；默认为全部",
  "frame these": "显示这些对象所在的范围",
  "a folder of SHX and TTF fonts": "存放 SHX 和 TTF 字体的文件夹",
  "default: by output": "默认由 output 决定",
  pixels: "像素",
  "dark (default), white, black or #RRGGBB": "dark（默认）、white、black 或 #RRGGBB",
  "Plot a layout, or the model's extents.": "打印布局，或模型空间的图形范围。",
  "a .pdf file": ".pdf 文件",
  "A3, or 420x297 in millimetres; default: the layout's": "A3，或以毫米为单位的 420x297；默认为布局的图纸尺寸",
  "a .ctb file, for colours, screening and lineweights": ".ctb 文件，决定颜色、淡显和线宽",
  "what one drawing unit is; default: INSUNITS": "一个图形单位代表什么；默认按 INSUNITS",
  "1:100 or fit; default: the layout's, or the largest standard scale that fits":
    "1:100 或 fit；默认为布局的比例，或放得下的最大标准比例",
  "extents fits what a layout holds to its paper": "extents 把布局的内容缩放到布满图纸",
  "Publish files, folders or patterns, in order.": "按顺序发布文件、文件夹或通配符匹配的图纸。",
  "default: both": "默认两者都要",
  "a selector, such as insert[name=TK*] or entity[layer=FRAME]; default: by size":
    "选择器，例如 insert[name=TK*] 或 entity[layer=FRAME]；默认按尺寸识别",
  "the attributes that name a frame, such as NO,TITLE": "用来命名图框的属性，例如 NO,TITLE",
  "Entities are paired by handle, or by geometry where the handles differ.": "图元按句柄配对；句柄不同时按几何配对。",
  "of the picture; default Model": "图片显示的布局；默认 Model",
  "A row for each match, or for each group.": "每个匹配对象或每个分组占一行。",
  "a .csv or .xlsx file": ".csv 或 .xlsx 文件",
  "columns: one row for each group, with its count": "分组所按的列：每组一行，并给出数量",
  "columns to total in each group": "每组中要求和的列",
  "also inside blocks and xrefs, once for each time that it shows": "也查找块和外部参照的内部，每显示一次算一个",
  "false leaves out the last column, which `import` reads": "false 表示省略最后一列，即 `import` 读取的那一列",
  "A row that is unclear, or a cell that the drawing changed too, stops it.":
    "遇到不明确的行，或图纸中也改动过的单元格时停止。",
  "what the rows are about; default: any entity": "各行对应的对象；默认为任何图元",
  "for headers that are not props: Sheet=attributes.NO,Title=attributes.NAME":
    "用于不是特性名的表头：Sheet=attributes.NO,Title=attributes.NAME",
  "write the other cells even if some have problems": "即使有些单元格有问题，也写入其余的",
  "Write the drawing to another file.": "把图纸写到另一个文件。",
  "2000, 2004, 2007, 2010, 2013 or 2018; for DXF also R12": "2000、2004、2007、2010、2013 或 2018；DXF 还可以是 R12",
  "Not needed: (command …) always works": "不需要：(command …) 总是可用",
  "Answers to prompts": "对各提示的回答",
  "List each line's changes": "列出每一行造成的修改",
  "Such as autocad-2014": "例如 autocad-2014",
  Seconds: "秒数",
  "In place of the task's drawing": "代替任务指定的图纸",
  "Folder for the routine and its report": "存放程序及其报告的文件夹",
  "Also run it in the session's real CAD program": "也在本会话的真实 CAD 程序中运行",
  "its top left corner": "左上角",
  "before this row": "在这一行之前",
  "this row": "这一行",
  "before this column": "在这一列之前",
  "this column": "这一列",
  "one for all, or one for each": "一个值用于全部，或各给一个值",
  "a range, such as 1.0:1.2": "范围，例如 1.0:1.2",
  "cellBlock.ROW.COLUMN=name": "cellBlock.行.列=块名",
  "start;middle;end, in place of center, radius and angles": "起点;中间点;终点，代替 center、radius 和角度",
  "To add one:": "添加时：",
  'text with field codes, such as %<\\AcVar Filename \\f "%fn2">%; empty keeps the value as plain text':
    '含字段代码的文字，例如 %<\\AcVar Filename \\f "%fn2">%；留空则把当前值保留为普通文字',
  "from the centre to the end of the long axis": "从中心到长轴端点的向量",
  "short axis over long axis": "短轴与长轴之比",
  "one factor, or x,y or x,y,z": "一个比例，或 x,y，或 x,y,z",
  "gives a dynamic block its default values": "把动态块重置为默认值",
  "of a dynamic block: dynamic.NAME=VALUE": "动态块的特性：dynamic.名称=值",
  "turns it into an insert of an ordinary block of this name; true for an anonymous one":
    "转换为以此命名的普通块的块参照；true 表示匿名块",
  "It gets an attribute for each attdef of its block.": "块中的每个属性定义都会生成一个属性。",
  "added as mtext at its end": "作为多行文字添加在末端",
  "of that text": "该文字的高度",
  "from the arrow's tip": "从箭头尖端起",
  "one for each point: the tangent of a quarter of the arc's angle (1 is a half circle, counter-clockwise)":
    "每个点一个：圆弧圆心角四分之一的正切（1 为逆时针半圆）",
  "a line feed or \\P starts a paragraph; MTEXT codes are kept": "换行符或 \\P 开始新段落；MTEXT 格式代码保持不变",
  "lines wrap at this width; 0 for no wrapping": "在此宽度处换行；0 表示不换行",
  "of its first line, from the arrow's tip to the landing": "第一条引线的各点，从箭头尖端到基线",
  "on the paper": "在图纸空间中",
  "the point of the model at its centre": "位于视口中心的模型空间点",
  "paper units per model unit, such as 0.01 or 1:100": "每个模型单位对应的图纸单位，例如 0.01 或 1:100",
  "the scale at which annotative entities show in it, such as 1:50": "其中注释性图元的显示比例，例如 1:50",
  "default linear": "默认 linear",
  "the first measured point": "第一个测量点",
  "the second; for radius and diameter, a point on the curve": "第二个测量点；对半径和直径标注为曲线上的一点",
  "a point of the dimension line or arc": "尺寸线或尺寸弧上的一点",
  "of an angle, radius or diameter": "用于角度、半径或直径标注",
  "in place of points: a line, arc or circle, or two lines for an angle":
    "代替各点：直线、圆弧或圆；角度标注可给两条直线",
  "for the angle between two lines: their four ends": "用于两条直线的夹角：它们的四个端点",
  "of a linear one; by default 0 or 90, as position suggests": "用于线性标注；默认按 position 取 0 或 90",
  "of an ordinate": "用于坐标标注",
  "a point of the dimension line": "尺寸线上的一点",
  "replaces the measurement; <> stands for it": "代替测量值；<> 表示测量值",
  "It also takes the props of a dimstyle, such as textHeight or dimasz, as overrides. In a plan in millimetres give scale=100, or the text is tiny.":
    "也接受标注样式的特性作为替代，例如 textHeight 或 dimasz。在以毫米为单位的平面图中请给出 scale=100，否则文字会很小。",
  "default SOLID; ANGLE ANSI31 ANSI32 ANSI33 ANSI34 ANSI35 ANSI36 ANSI37 ANSI38 AR-B816 AR-B88 AR-BRSTD AR-CONC AR-HBONE AR-RROOF AR-SAND BRASS BRICK CLAY CORK CROSS DASH DOLMIT DOTS EARTH FLEX GRASS GRATE HEX HONEY HOUND INSUL LINE MUDST NET NET3 PLAST PLASTI SACNCR SQUARE STARS STEEL TRANS TRIANG ZIGZAG":
    "默认 SOLID；ANGLE ANSI31 ANSI32 ANSI33 ANSI34 ANSI35 ANSI36 ANSI37 ANSI38 AR-B816 AR-B88 AR-BRSTD AR-CONC AR-HBONE AR-RROOF AR-SAND BRASS BRICK CLAY CORK CROSS DASH DOLMIT DOTS EARTH FLEX GRASS GRATE HEX HONEY HOUND INSUL LINE MUDST NET NET3 PLAST PLASTI SACNCR SQUARE STARS STEEL TRANS TRIANG ZIGZAG",
  "closed curves; inner ones become islands": "闭合曲线；内部的成为孤岛",
  "an outline, in place of boundary": "一条轮廓，代替 boundary",
  'several outlines: [{"points":"…","bulges":"…"},…]': '多条轮廓：[{"points":"…","bulges":"…"},…]',
  "a point in an area that entities enclose": "图元围成的区域内的一点",
  "a pattern of your own, as dump writes it": "自定义图案，格式与 dump 写出的相同",
  "follows its boundary; default true": "随边界变化；默认 true",
  "set can change its pattern too.": "set 也可以修改其图案。",
  "copied into it; or add to /block[@name=NAME] afterwards": "复制到块中的图元；也可以之后再添加到 /block[@name=名称]",
  "put an insert in the place of the entities": "用块参照代替这些图元",
  "A0 to A4, full_bleed_A3, or a full media name": "A0 至 A4、full_bleed_A3，或完整的图纸尺寸名称",
  "default: as the layout was": "默认与布局原来的相同",
  millimetres: "毫米",
  "not needed for a standard name such as DASHED or CENTER": "DASHED、CENTER 等标准线型不需要",
  "lengths: a dash is positive, a gap negative, a dot 0": "各段长度：正数为划线，负数为空格，0 为点",
  'set "/sysvar[@name=LTSCALE]" --prop value=50. Only those that the drawing stores can be set.':
    'set "/sysvar[@name=LTSCALE]" --prop value=50。只能设置保存在图纸中的变量。',
  "relative to the drawing": "相对于图纸",
  "default: the file's": "默认为文件名",
  "of its insert; default 0,0; none for no insert": "块参照的位置；默认 0,0；none 表示不插入",
  "set changes its path. edit reload, edit bind and edit detach do the rest.":
    "set 修改其路径。其余操作用 edit reload、edit bind 和 edit detach。",
  "0 leaves it to each text": "0 表示由各文字自定",
  "/ is the current drawing:": "/ 是当前图纸：",
  "what one unit means; nothing is scaled": "一个单位代表什么；不会缩放任何对象",
  "/documents lists the open files. add --type document --prop path=FILE opens one, and remove closes it.":
    "/documents 列出打开的文件。add --type document --prop path=文件 打开文件，remove 关闭文件。",
  "its lower left corner": "左下角",
  "%%v parts the boxes": "用 %%v 分隔各框",
  "0-90, ByLayer or ByBlock": "0-90、ByLayer 或 ByBlock",
  "To transform, in set or in a copy:": "在 set 或复制时进行变换：",
  "a drawing, and AutoLISP; with --file, that runs once the file is loaded":
    "图纸，以及 AutoLISP 代码；与 --file 同用时，代码在文件加载后运行",
  "a .scr file or the text of a script, and a drawing or a pattern of drawings":
    ".scr 文件或脚本文本，以及图纸或图纸的通配符",
  "stop after this long; no drawing is left half changed": "超过这个时间即停止；不会留下改了一半的图纸",
  "Of a CSV file, if it cannot be told; such as gbk": "CSV 文件的编码，在无法判断时给出；例如 gbk",
  "Count the clouds, and write nothing": "只统计云线的数量，不写文件",
  "that a polar array fills, default 360; or a grid's turn": "环形阵列的填充角度，默认 360；或矩形阵列的旋转角度",
  "false keeps the copies of a polar array upright": "false 表示环形阵列的副本不旋转",
  "one point, or two": "一个或两个点",
  "what entities must take from their layer: true (default), false, or some of color,linetype,lineWeight":
    "图元必须随层的特性：true（默认）、false，或 color,linetype,lineWeight 中的若干项",
  "a table of old names and the template's names, and optionally layer, textstyle or dimstyle. An old name may hold *; a full name comes first, then the first pattern that fits":
    "旧名称与样板名称的对照表，可另加一列 layer、textstyle 或 dimstyle。旧名称可含 *；完整名称优先，其次是第一个匹配的通配符",
  "of the map, if it cannot be told": "对照表的编码，在无法判断时给出",
  "a folder, with all below it; default: the drawing's": "文件夹，包括其所有子文件夹；默认为图纸所在的文件夹",
  "A value from one unit to another. With `from`, it needs no drawing.":
    "把数值从一种单位换算为另一种。给出 `from` 时不需要图纸。",
  "default: the drawing's unit": "默认为图纸的单位",
  "of rows of frames; default: by sheet number, or else down": "各行图框的排列方向；默认按图号，否则从上到下",
  "a .png or .svg picture: added green, removed red, modified orange; or the .lsp patch; or an .html report":
    ".png 或 .svg 图片：新增为绿色，删除为红色，修改为橙色；或 .lsp 补丁；或 .html 报告",
  "props whose changes do not count, such as color,lineWeight,xdata": "不计其变化的特性，例如 color,lineWeight,xdata",
  "props, each with a header if wanted: layer,Door=attributes.NO,position.x; attributes, dynamic and a table's cells give several; default: all":
    "特性，可各加表头：layer,Door=attributes.NO,position.x；attributes、dynamic 和表格的 cells 各对应多列；默认为全部",
  "the column that rows are matched by, as its header or its prop; default handle":
    "用来匹配各行的列，写表头或特性名均可；默认 handle",
  "the scales that it shows at; one that is not annotative yet has its present size at the first":
    "图元的注释比例；还不是注释性的图元，其当前大小对应第一个比例",
  "of a workbook, by name; default: the first": "工作簿中的工作表名称；默认为第一个",
};

export const help: typeof english = {
  text: (text) => HELP_TEXTS[text] ?? text,
  choicesAndDefault: (text) => text.replace("choices: ", "可选：").replace("default: ", "默认："),
  paths: (collections) => `路径：/（整张图纸）、/model、/model/entity[@handle=2A3] 或只写 2A3、/documents、
${collections}，以及其中的成员，例如 /layer[@name=WALL]。
/layout[@name=A3] 和 /block[@name=DOOR] 包含图元。多个句柄写作 2A3,2A4。`,
  selectors: (types) => `选择器：类型[特性=值][特性>值]，多个选择器用逗号连接。
类型：${types}
运算符：= != > < >= <= 和 ~=（包含，不分大小写）。名称不分大小写，可用 * ? 和列表：layer=A-*,WALL。
\`help 类型\` 列出的任何特性都可以测试。[closed] 即 [closed=true]；start.x 是一个坐标；含方括号的值要加引号。
位置：inside=0,0;6000,4000 和 crossing=…（两个角点或一个多边形）、fence=…、space=Model。
另有：attributes.标记=值、xdata=应用名、dxf:62=1、inBlock=块名（块定义中的图元，否则不包括在内）。
使用 --host live 时，entity[selected] 是用户在 CAD 程序中选中的对象。
entity[text~=客厅] 查找单行文字、多行文字（忽略格式代码）、属性、标注、多重引线和表格。`,
  tasks: `任务是一个包含三个文件的文件夹。先写 task.yaml 和 verify.lsp，确认 verify 失败，再写 main.lsp。
task.yaml：
  request: 把所有红色图元改成蓝色。
  run: (c:red2blue)
  drawing: plan.dxf   # 可选；默认为空图
  inputs: ["10,20", ""]   # 可选；对各提示的回答，按键入的形式
  mayChange:   # 程序可以改动的全部范围；action 为 add、modify 或 remove
    - { action: modify, select: "entity[color=1]", props: [color] }
  rules:   # 可选；对任何图纸都成立，因此也会在生成的图纸上评判
    - { each: "entity[color=1]", becomes: { color: 5 } }
main.lsp：程序本身，不含测试代码。
verify.lsp：定义 (v:setup) 绘制测试图形、(v:before) 记录状态、(v:after) 进行检查，检查时使用
  (vcheck 标签 期望值 实际值) 和 (vnear 标签 期望值 实际值 容差)。(v:result) 和 (v:output) 给出 run 的返回值和输出。
任何一处修改没有完成，检查都必须能发现，否则结论为 unverified。
之后，试验会在其他图纸和其他会话中运行程序。试验找到反例即为失败。`,
  types: (types) => `类型：${types}`,
  propsOf: (type) => `${type} 的特性：`,
  rareProps: (names) => `另有：${names}`,
  readOnlyProps: (names) => `只读：${names}`,
  commonProps: (names) => `所有图元都有：${names}（help entity）`,
};
