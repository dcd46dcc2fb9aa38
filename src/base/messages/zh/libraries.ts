import { libraries as english, type ForeignError } from "../en/libraries.ts";

/** Chinese reasons by error code: those of the system, then of csv-parse, read-excel-file and yaml. */
const REASONS: Readonly<Record<string, string>> = {
  EACCES: "没有权限",
  EPERM: "不允许此操作，文件可能是只读的或正被其他程序使用",
  EBUSY: "文件正被其他程序使用",
  EROFS: "磁盘是只读的",
  ENOSPC: "磁盘已满",
  EDQUOT: "磁盘配额已用完",
  EFBIG: "文件过大",
  EIO: "磁盘读写出错",
  ENOENT: "文件或文件夹不存在",
  ENOTDIR: "路径中有一部分不是文件夹",
  EISDIR: "这是文件夹，不是文件",
  EEXIST: "已有同名的文件",
  ENAMETOOLONG: "路径过长",
  ELOOP: "链接形成了循环",
  EMFILE: "打开的文件过多",
  EADDRINUSE: "端口已被占用",
  EADDRNOTAVAIL: "本机没有这个地址",
  ECONNREFUSED: "连接被拒绝",
  ECONNRESET: "连接被对方中断",
  ETIMEDOUT: "连接超时",
  ENOTFOUND: "找不到主机",
  CSV_QUOTE_NOT_CLOSED: "引号没有闭合",
  CSV_INVALID_CLOSING_QUOTE: "结束引号之后还有其他字符",
  FILE_NOT_SUPPORTED: "这不是 .xlsx 文件",
  XLS_FILE_NOT_SUPPORTED: "这是旧的 .xls 文件，请另存为 .xlsx",
  INVALID_ZIP: "文件已损坏",
  NO_DATA: "文件是空的",
  BAD_INDENT: "缩进不对，或括号没有闭合",
  TAB_AS_INDENT: "不能用制表符缩进",
  DUPLICATE_KEY: "键名重复",
  MISSING_CHAR: "缺少引号、括号、逗号或冒号",
  BAD_DQ_ESCAPE: "双引号中的反斜杠要写成两个",
  BLOCK_AS_IMPLICIT_KEY: "值中含有冒号，需要加引号",
  MULTILINE_IMPLICIT_KEY: "缺少冒号，或冒号后缺少空格",
};

export const libraries: typeof english = {
  reason(given) {
    const { code = "", name, message, lines, linePos: [place] = [] } = given as ForeignError;
    if (place) return `第 ${place.line} 行第 ${place.col} 列：${REASONS[code] ?? "YAML 语法错误"}`;
    if (REASONS[code]) return lines ? `第 ${lines} 行：${REASONS[code]}` : `${REASONS[code]}（${code}）`;
    if (name !== "SyntaxError" || !message.includes("JSON")) return english.reason(given);
    const position = /at position (\d+)/.exec(message)?.[1];
    if (position) return `第 ${Number(position) + 1} 个字符处有语法错误`;
    const token = /^Unexpected token ('.')/u.exec(message)?.[1];
    return token ? `不应出现 ${token}` : "内容不完整";
  },
  withPath: (error) => (error.path && REASONS[error.code ?? ""] ? `${error.path}：` : "") + libraries.reason(error),
};
