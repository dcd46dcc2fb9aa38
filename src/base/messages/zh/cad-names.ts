// Chinese for the engine's own texts, which stay English because Lisp can see them. The workbench shows these instead.

/** Parses "name 名称" pairs, which are separated by commas or line breaks. */
function pairs(list: string): Record<string, string> {
  return Object.fromEntries(
    [...list.matchAll(/([^\s,][^,\n]*) ([^\s,]+)/g)].map(([, name, chinese]) => [name, chinese]),
  );
}

export const types = pairs(`
  line 直线, circle 圆, arc 圆弧, ellipse 椭圆, spline 样条曲线, polyline 多段线, lwpolyline 多段线, polyline3d 三维多段线, point 点
  text 单行文字, mtext 多行文字, attrib 属性, attribute 属性, attdef 属性定义, insert 块参照, block 块定义, dimension 标注, leader 引线
  mleader 多重引线, multileader 多重引线, hatch 图案填充, solid 二维填充, trace 宽线, ray 射线, xline 构造线, mline 多线, table 表格, acad_table 表格
  image 图像, wipeout 区域覆盖, viewport 视口, region 面域, 3dsolid 三维实体, 3dface 三维面, face 三维面, mesh 网格, tolerance 形位公差, shape 形
  layer 图层, linetype 线型, ltype 线型, style 文字样式, textstyle 文字样式, dimstyle 标注样式, layout 布局, view 视图, group 编组, xref 外部参照
  dictionary 字典, xrecord 扩展记录, appid 应用程序名, sysvar 系统变量, file 文件, ole2frame OLE对象, acad_proxy_entity 代理对象`);

export const props = pairs(`
  handle 句柄, type 类型, layer 图层, color 颜色, linetype 线型, lineWeight 线宽, linetypeScale 线型比例, transparency 透明度, thickness 厚度
  start 起点, end 终点, center 圆心, radius 半径, diameter 直径, circumference 周长, length 长度, area 面积, angle 角度, startAngle 起始角
  endAngle 终止角, points 顶点, bulges 凸度, closed 闭合, text 内容, position 位置, height 高度, width 宽度, rotation 旋转, style 样式, name 名称
  effectiveName 有效名称, scale 比例, attributes 属性, pattern 图案, measurement 测量值, alignment 对齐, widthFactor 宽度因子, oblique 倾斜角
  elevation 标高, normal 法向, majorAxis 长轴, ratio 轴比, space 空间, bounds 范围, value 值, count 数量, total 合计, matched 匹配数, changed 已修改
  removed 已删除, added 已新增, modified 已修改, truncated 未列全, file 文件, path 路径, unit 单位, units 单位, layout 布局, paper 图幅, warnings 警告
  props 特性, changes 改动, nodes 对象, output 输出, dynamic 动态特性, cells 单元格, field 字段, on 开, frozen 冻结, locked 锁定, entities 图元, verdict 结论, summary 摘要, bytes 字节数, saved 已保存
  pages 页面, page 页, fonts 字体, modifiedProps 改动的特性, sheet 图名, skipped 没有可打印的内容, cropped 已裁切, font 字体, usedInstead 替代字体, reason 原因, substitutions 替换的字体, notDrawn 未完整显示
  what 内容, files 文件, missing 缺少的文件, kind 种类, neededBy 引用它的图纸, ok 通过, failed 未通过, error 错误, code 代码, message 说明, suggestion 建议
  rows 行数, columns 列, written 写回的单元格, problems 问题, problem 问题, line 行, column 列, from 原值, to 新值, keptAsInDrawing 保持图中原值
  ignoredColumns 忽略的列, rowsOfOtherDrawings 属于其他图纸的行, incomplete 未读全, same 相同, pairedBy 配对方式, action 操作, oldHandle 原句柄, status 状态
  clouds 云线数, cloudFile 带云线的副本, notClouded 无法圈出的改动, layouts 布局, lost 丢失的内容, remaining 仍不符合, purged 已清理, unreadable 无法读取
  result 结果, checked 已检查, failures 未通过的项目, details 明细, rule 规则, names 名称, prop 特性, inBlocks 在块内, examples 示例, note 说明
  repathed 已找到, was 原来, now 现在, stillMissing 仍未找到, xrefs 外部参照, madeByLayer 改为随层, nextOffset 下一页起点, geometry 几何形状, extents 范围
  byType 按类型, byLayer 按图层, byBlock 按块, bySpace 按空间, dimstyle 标注样式, textstyle 文字样式, block 块, expected 预期, actual 实际`);

export const choices = pairs(`
  true 是, false 否, PASS 通过, FAIL 未通过, add 新增, modify 修改, remove 删除, same 相同, changed 有改动, added 新增, removed 已删除, unreadable 无法读取
  not-in-template 样板中没有, differs 与样板不同, not-bylayer 不是随层, xref 外部参照, image 图像, font 字体, plotStyle 打印样式表
  down 从上到下, up 从下到上, layouts 布局, model 模型空间, layout 布局, extents 范围, landscape 横向, portrait 纵向, bind 绑定, insert 插入`);

export const fields = pairs(`
  path 对象（选择器或句柄）, selector 选择器, fields 要列出的特性, limit 最多列出, offset 跳过前几条, parent 放入哪里, from 来源, to 目标, items 操作列表（JSON）
  force 允许大范围修改和锁定图层, acceptLoss 即使文件格式会丢失内容也继续, output 输出文件名, as 输出文件名, input 要读取的附件, before 旧图纸（附件）或文件夹, after 新图纸（默认为当前）
  move 移动, rotate 旋转, scaleBy 缩放倍数, base 基点, find 查找, replace 替换为, matchCase 区分大小写, distance 距离, distance2 第二距离, side 哪一侧
  toward 朝向点, axis 镜像轴, keep 保留原对象, rows 行数, columns 列, rowSpacing 行间距, columnSpacing 列间距, step 步进角, at 位置点, with 另一组对象
  gap 间隙, edges 边界对象, trim 修剪, tolerance 容差, minLength 最小长度, boundary 边界, window 窗口, around 围绕对象, monochrome 黑白, lineweights 显示线宽
  fonts 字体文件夹, format 格式, background 背景, plotStyle 打印样式表, orientation 方向, version 文件版本, against 样板图（附件）, map 映射表（附件）, key 匹配列
  out 输出文件名, depth 展开层数, nested 包括块和外部参照内部, inBlocks 包括块内部, byLayer 要求随层, regapps 同时清理应用程序名
  ignore 比较时忽略的特性, search 搜索的文件夹, bestEffort 出错的操作跳过, stopOnError 出错即停, landscape 横向, frames 图框（选择器）, order 图框的顺序, encoding 表格的编码, rotateItems 旋转每一项
  clouds 带云线副本的名称, importable 以后要写回, select 表格对应的对象, skip 有问题的单元格跳过, groupBy 分组依据, sum 求和列, action 操作`);

export const jobNames = pairs(`
  get 查看对象或列表, query 查找对象, add 添加对象, set 修改特性或查找替换, remove 删除对象, batch 批量操作, stats 统计, dump 导出为批量操作, diff list 比较图纸并加云线, publish 发布为一个PDF, transmit 打包传递, edit repath 查找丢失的外部参照, edit unload 卸载外部参照
  save 另存为其他格式, plot 打印为PDF, view capture 导出图片, export 导出到表格, import 从表格写回
  edit offset 偏移, edit mirror 镜像, edit array 阵列, edit explode 分解, edit break 打断, edit join 合并, edit trim 修剪, edit extend 延伸
  edit fillet 圆角, edit chamfer 倒角, edit reload 重载外部参照, edit bind 绑定外部参照, edit detach 拆离外部参照, edit purge 清理, edit audit 核查
  edit overkill 删除重复对象, edit standardize 按样板规范化, edit update-fields 更新字段
  measure area 测量面积, measure length 测量长度, measure distance 测量距离, measure convert 单位换算
  check overlap 检查重叠, check adjacent 检查相邻, check inside 检查是否在边界内, check standards 检查制图标准`);

export const findingKinds = pairs(`
  syntax 语法错误, unknown-function 未定义的函数, dialect 不是AutoLISP的写法, version 目标版本不支持, error 运行错误, silent-failure 静默失败
  out-of-scope 超出修改范围, state-leak 状态未恢复, endless-loop 死循环, too-slow 超时, limit 超出限制, unsupported 引擎不支持, weak-checks 检查太宽松
  host 运行环境, special-casing 写死了测试数据, empty-selection 选择集为空, unsafe 不安全的调用, fragile 不够稳健, counterexample 反例`);

export const cadTexts = pairs(`
    Select object 选择对象, Select objects 选择对象, Remove objects 从选择中去除对象, Specify first corner 指定第一个角点, of 于
    Specify opposite corner 指定对角点, Specify other corner point 指定另一个角点, Specify first corner point 指定第一个角点
    Specify first point 指定第一个点, Specify second point 指定第二个点, Specify next point 指定下一点, Specify start point 指定起点
    Specify base point 指定基点, Specify insertion point 指定插入点, Specify rotation angle 指定旋转角度, Specify height 指定高度
    Specify center point for circle 指定圆的圆心, Specify radius of circle 指定圆的半径, Specify scale factor 指定比例因子, Enter text 输入文字
    Specify next fence point 指定下一个栏选点, Specify next polygon point 指定下一个圈选点, Enter group name 输入编组名, Select Color 选择颜色
    Invalid point. 点无效。, Point or option keyword required. 需要点或选项关键字。, Invalid option keyword. 无效的选项关键字。
    Value must be positive. 值必须为正。, Value must be nonzero. 值不能为零。, Value must be positive and nonzero. 值必须为正且非零。
    Requires numeric value. 需要数值。, Requires numeric value or option keyword. 需要数值或选项关键字。, Requires an integer value. 需要整数。
    Requires an integer value or option keyword. 需要整数或选项关键字。, Requires numeric distance or two points. 需要距离或两点。
    Requires valid numeric angle or second point. 需要角度或第二点。, Requires typed text. 需要键入文字。, Requires text. 需要文字。
    Requires a key or a point. 需要按键或点。, File not found. 找不到文件。, Invalid group name. 编组名无效。, Invalid block name. 块名无效。
    The object is on a locked layer. 对象在锁定的图层上。, The object is not in current space. 对象不在当前空间中。, **Outside limits 超出图形界限。`);

const PATTERNS: readonly (readonly [RegExp, string])[] = [
  [/^\*Invalid selection\* Nothing.*/, "*无效选择* 那里没有对象。"],
  [/^\*Invalid selection\*.*/, "*无效选择* 请点取对象，或键入选项。"],
  [/^Requires an integer between (\S+) and (\S+)\.$/, "需要 $1 到 $2 之间的整数。"],
  [/^Requires numeric distance.*/, "需要距离、点或选项关键字。"],
  [/^Requires numeric value.*/, "需要数值、点或选项关键字。"],
  [/^Requires valid numeric angle.*/, "需要角度、两点或选项关键字。"],
  [/^Requires one of: /, "请选择其中之一："],
  [/^dialog (\S+)$/, "对话框 $1"],
  [/^bad argument type: /, "参数类型错误："],
  [/^bad argument value: /, "参数值错误："],
  [/^no function definition: /, "函数未定义："],
  [/^bad function: /, "函数错误："],
  [/^bad DXF group: /, "DXF 组不正确："],
  [/^divide by zero$/, "除数为零"],
  [/^too few arguments$/, "参数太少"],
  [/^too many arguments$/, "参数太多"],
  [/^malformed list on input/, "输入的列表有缺陷"],
  [/^malformed string on input/, "输入的字符串有缺陷"],
  [/^extra right paren on input/, "输入中含有多余的闭括号"],
  [/^quit \/ exit abort$/, "程序调用了 exit 或 quit"],
  [/^Function cancelled$/, "函数已取消"],
  [/^unsupported: /, "引擎不支持："],
];

export function cadPattern(text: string): string {
  const found = PATTERNS.find(([pattern]) => pattern.test(text));
  return found ? text.replace(...found) : text;
}
