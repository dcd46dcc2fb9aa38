import type { geometry as english } from "../en/geometry.ts";
import { problem } from "../problem.ts";

export const geometry: typeof english = {
  endless: problem("射线和构造线没有端点。"),
  flattened: problem("此变换会把空间压扁，因此不可逆。"),
  mirrorLine: problem("镜像线的两个点不能重合。"),
  notPlanar: problem("不在同一平面内的曲线不能偏移。"),
  reversedRay: problem("射线不能反转。"),
  splinePoints: problem("样条曲线至少需要两个不同的点。"),
};
