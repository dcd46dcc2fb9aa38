/** Notes on built-in functions, under `# category` lines. Each line is: usage | English summary | Chinese summary. */
export const BUILTIN_NOTES = `
# layer 图层
(tblsearch table name [setnext]) | Tests whether a layer, block, linetype or style exists, and gives its data | 判断图层、块、线型或样式是否存在并查询其数据
(tblnext table [rewind]) | Lists all layers, blocks, linetypes or styles, one per call | 遍历所有图层、块、线型或样式
(tblobjname table name) | Gives the entity name of a layer or style, to change its color, lock or freeze it with entmod | 取得图层或样式的图元名，以便用 entmod 修改图层颜色、锁定或冻结
(snvalid name [flag]) | Tests whether a layer or block name is valid | 检查图层名或块名是否合法
(vla-add collection name) | Creates a layer, style, group or block in its collection | 创建图层、样式、编组或块
(vla-get-layers document) | Gives the collection of all layers | 取得图层集合
(vla-put-layer object name) | Moves an object to a layer | 修改对象所在的图层
(vla-put-lock layer flag) | Locks or unlocks a layer | 锁定或解锁图层
(vla-put-freeze layer flag) | Freezes or thaws a layer | 冻结或解冻图层
(vla-put-layeron layer flag) | Turns a layer on or off | 打开或关闭图层
# entity 图元
(entmake data) | Creates a layer or block, or draws a line, circle, arc, polyline or text, from DXF data; nil on failure | 用 DXF 数据创建图层、块，或绘制直线、圆、圆弧、多段线、文字；失败返回 nil
(entmakex data) | Creates an entity or object and gives its name | 创建图元或对象并返回图元名
(entget ename [apps]) | Reads an entity's DXF data: layer, color, position, height, xdata | 读取图元的 DXF 数据：图层、颜色、坐标、高度、扩展数据
(entmod data) | Changes an entity's color, layer, text, height or position; nil on failure | 修改图元的颜色、图层、文字内容、高度或位置；失败返回 nil
(entdel ename) | Erases an entity, or brings an erased one back | 删除图元，或恢复已删除的图元
(entupd ename) | Redraws a block or polyline after its parts changed | 刷新块或多段线的显示
(entlast) | Gives the last entity drawn | 取得最后绘制的图元
(entnext [ename]) | Steps to the next entity, block attribute or vertex | 遍历下一个图元、块属性或顶点
(handent handle) | Finds an entity by its handle | 按句柄查找图元
(vla-addline space start end) | Draws a line | 绘制直线
(vla-addcircle space center radius) | Draws a circle | 绘制圆
(vla-addarc space center radius start end) | Draws an arc | 绘制圆弧
(vla-addlightweightpolyline space coordinates) | Draws a polyline or rectangle | 绘制多段线或矩形
(vla-addhatch space type pattern associative) | Creates a hatch | 创建图案填充
(vla-put-color object index) | Sets an object's color | 设置对象颜色
# editing 编辑
(command argument...) | Runs a CAD command, such as _.trim, _.fillet or _.-purge | 执行 CAD 命令，如修剪、圆角、清理
(vl-cmdf argument...) | Runs a command after evaluating all its arguments | 先求值全部参数再执行命令
(vla-move object from to) | Moves an object | 移动对象
(vla-copy object) | Copies an object in place | 复制对象
(vla-rotate object base radians) | Rotates an object | 旋转对象
(vla-scaleentity object base factor) | Scales an object | 缩放对象
(vla-mirror object first second) | Makes a mirrored copy | 镜像对象
(vla-offset curve distance) | Offsets a curve | 偏移曲线
(vla-explode object) | Copies out the parts of a block or polyline | 分解块或多段线
(vla-arrayrectangular object rows columns levels dy dx dz) | Makes a rectangular array or grid of copies | 矩形阵列
(vla-delete object) | Erases an object or an unused layer | 删除对象或未使用的图层
(vla-purgeall document) | Purges unused layers, blocks and styles | 清理未使用的图层、块和样式
(vla-startundomark document) | Starts a group that one undo takes back | 开始撤销编组
(vla-endundomark document) | Ends an undo group | 结束撤销编组
# selection 选择
(ssget [mode] [points] [filter]) | Selects entities by type, layer, color or window; "_X" searches the whole drawing; nil if none | 按类型、图层、颜色或窗口选择过滤图元；"_X" 搜索全图；没有则返回 nil
(sslength set) | Counts the entities in a selection set | 统计选择集中图元的数量
(ssname set index) | Gives one entity of a selection set, from 0 | 按序号取得选择集中的图元
(ssadd [ename [set]]) | Creates a selection set or adds to one | 新建选择集或添加图元
(ssdel ename set) | Takes an entity out of a selection set | 从选择集中移除图元
(ssmemb ename set) | Tests whether an entity is in a selection set | 判断图元是否在选择集中
(sssetfirst nil set) | Highlights a selection with grips | 亮显选择集
# block 块
(vla-insertblock space point name xscale yscale zscale radians) | Inserts a block | 插入块
(vla-getattributes insert) | Gives a block's attributes, as a variant, for numbering or a title block | 取得块属性，用于编号或填写标题栏
(vla-get-tagstring attribute) | Gives an attribute's tag | 取得属性标记
(vla-get-effectivename insert) | Gives a block's name, dynamic blocks too | 取得块名，包括动态块
(vla-get-blocks document) | Gives all block definitions and xrefs | 取得块定义和外部参照集合
(layoutlist) | Lists the layouts | 列出所有布局
# annotation 文字标注
(vla-addtext space text point height) | Writes a text label | 创建单行文字
(vla-addmtext space point width text) | Writes multiline text | 创建多行文字
(vla-get-textstring object) | Reads the content of a text or attribute | 读取文字或属性的内容
(vla-put-textstring object text) | Changes the content of a text or attribute | 修改文字或属性的内容
(vla-adddimaligned space first second location) | Draws an aligned dimension | 创建对齐尺寸标注
(vla-adddimrotated space first second location radians) | Draws a linear dimension | 创建线性尺寸标注
(textbox data) | Measures the width and height of a text | 计算文字的宽度和高度
# geometry 几何
(distance first second) | The distance between two points | 两点之间的距离
(angle from to) | The angle of a line, in radians | 两点连线的角度（弧度）
(polar point radians distance) | The point at an angle and distance | 按角度和距离求点的坐标
(inters a b c d [onsegment]) | Where two lines intersect | 求两条直线的交点
(trans point from to [displacement]) | Converts coordinates between UCS, WCS and an entity's own | 在用户坐标系和世界坐标系之间转换坐标
(vlax-curve-getarea curve) | The area of a closed curve, such as a room | 计算闭合曲线的面积
(vlax-curve-getdistatparam curve parameter) | The length along a curve; at the end parameter, its total length or perimeter | 计算曲线长度或周长
(vlax-curve-getendparam curve) | The parameter at a curve's end | 曲线终点的参数
(vlax-curve-getstartpoint curve) | A curve's start point | 曲线的起点
(vlax-curve-getendpoint curve) | A curve's end point | 曲线的终点
(vlax-curve-getpointatdist curve distance) | The point at a distance along a curve, for stations or a midpoint | 沿曲线按距离取点，用于等分、桩号或中点
(vlax-curve-getclosestpointto curve point [extend]) | The nearest point on a curve | 曲线上的最近点
(vlax-curve-getfirstderiv curve parameter) | The tangent direction | 曲线的切线方向
(vlax-curve-isclosed curve) | Tests whether a curve is closed | 判断曲线是否闭合
(vla-getboundingbox object 'low 'high) | An object's bounding box | 取得对象的包围盒
(vla-intersectwith object other extend) | Where two objects intersect | 求两个对象的交点
# input 输入输出
(getpoint [base] [prompt]) | Asks the user for a point | 提示用户指定一点
(getdist [base] [prompt]) | Asks for a distance | 提示输入距离
(getangle [base] [prompt]) | Asks for an angle | 提示输入角度
(getint [prompt]) | Asks for an integer | 提示输入整数
(getreal [prompt]) | Asks for a number | 提示输入实数
(getstring [spaces] [prompt]) | Asks for text | 提示输入字符串
(getkword [prompt]) | Asks for a keyword option | 提示输入关键字选项
(initget [bits] [keywords]) | Restricts the next input | 限制下一次输入
(entsel [prompt]) | Asks the user to pick one entity | 提示用户点选一个图元
(princ [value [file]]) | Prints a message; alone, ends a command quietly | 打印输出信息；无参数时静默退出
(alert text) | Shows a message box | 弹出提示框
(load_dialog file) | Loads a DCL dialog | 加载对话框
# string 字符串
(strcat text...) | Joins strings | 连接字符串
(substr text start [length]) | Part of a string, from 1 | 截取子字符串
(strlen text) | A string's length | 字符串长度
(strcase text [lower]) | Changes to upper or lower case | 转换大小写
(wcmatch text pattern) | Matches a wildcard pattern | 通配符匹配
(vl-string-search part text [start]) | Finds text in a string | 在字符串中查找文字
(vl-string-subst new old text [start]) | Replaces the first occurrence in a string | 替换字符串中第一处文字
(vl-string-trim characters text) | Trims both ends | 去除首尾字符或空格
(rtos number [mode [precision]]) | Formats a number with decimals; DIMZIN affects it | 实数转字符串并保留小数位，受 DIMZIN 影响
(itoa integer) | An integer as text | 整数转字符串
(atof text) | Text as a real number | 字符串转实数
(atoi text) | Text as an integer | 字符串转整数
(angtos radians [mode [precision]]) | Formats an angle | 角度转字符串
# list 表
(assoc key list) | Finds a pair by its key or DXF group code | 按键或组码查找关联表
(subst new old list) | Replaces an item in a list | 替换表中的元素
(append list...) | Joins lists | 合并表
(mapcar function list...) | Applies a function to each item | 对每个元素调用函数
(foreach name list body...) | Loops over a list | 循环遍历表
(apply function list) | Calls a function on a list, such as + for a total | 对表调用函数，如求和、合计
(member item list) | Tests whether a list holds an item | 判断元素是否在表中
(nth index list) | One item, from 0 | 按序号取元素
(length list) | Counts a list's items | 统计表的元素个数
(reverse list) | Reverses a list | 反转表
(vl-sort list function) | Sorts a list; equal integers are dropped | 排序；相同的整数会被去除
(vl-remove item list) | Removes an item, such as a duplicate | 删除表中的元素，可用于去重
(vl-remove-if-not test list) | Filters a list | 按条件过滤表
# math 数学
(fix number) | Truncates to an integer | 取整
(rem number divisor) | The remainder | 求余数
(sqrt number) | The square root | 平方根
(expt base power) | A power | 乘方
(equal first second [tolerance]) | Compares numbers or points within a tolerance | 在容差内比较数值或点
(cvunit value from to) | Converts units | 单位换算
# file 文件
(open path mode) | Opens a text or CSV file to read, import or export | 打开文本或 CSV 文件，用于读取、导入或导出
(read-line [file]) | Reads a line of a file | 读取文件的一行
(write-line text [file]) | Writes a line to a file | 向文件写入一行
(close file) | Closes a file | 关闭文件
(findfile name) | Finds a file | 查找文件
(vl-directory-files [folder pattern kind]) | Lists a folder's files | 列出文件夹中的文件
# system 系统
(getvar name) | Reads a system variable, such as the current layer | 读取系统变量，如当前图层
(setvar name value) | Sets a system variable, such as the current layer or object snaps | 设置系统变量，如当前图层、对象捕捉
(vl-catch-all-apply function list) | Calls a function and catches its error | 调用函数并捕获错误
(regapp name) | Registers a name for xdata | 注册扩展数据的应用名
(dictsearch dictionary key) | Reads a dictionary entry | 查询词典
(dictadd dictionary key object) | Stores an object in a dictionary | 向词典添加对象
# activex 对象
(vl-load-com) | Loads the ActiveX functions | 加载 ActiveX 函数
(vlax-get-acad-object) | The application object | 取得应用程序对象
(vla-get-activedocument application) | The current drawing | 取得当前文档
(vla-get-modelspace document) | Model space | 取得模型空间
(vlax-ename->vla-object ename) | An entity as an ActiveX object | 图元名转 ActiveX 对象
(vlax-3d-point point) | A point as a variant | 点表转变体
(vlax-invoke object method argument...) | Calls a method, with plain lists | 调用对象的方法
`;

/** Maps Chinese words to English ones, so that a Chinese query finds English names and comments. */
export const GLOSSARY =
  "创建:create make add,新建:create make,绘制:draw make,删除:delete erase remove,修改:change modify put,图层:layer,颜色:color," +
  "文字:text,块:block,属性:attribute,标注:dimension,多段线:polyline,直线:line,圆弧:arc,圆:circle,填充:hatch,面积:area," +
  "长度:length,选择:select,排序:sort,字符串:string,文件:file,偏移:offset,移动:move,复制:copy,旋转:rotate,布局:layout," +
  "线型:linetype,样式:style,坐标:coordinate,编号:number,替换:replace,表格:table,高度:height,角度:angle,距离:distance";
