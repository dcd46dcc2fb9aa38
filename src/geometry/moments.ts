import { derivativeAt, endParam, pointAt, startParam } from "./evaluate.ts";
import { integrate, sum } from "./numeric.ts";
import { type Region, regionArea } from "./region.ts";
import { distance, type Vec3 } from "./vector.ts";

/** Integrates xᵃyᵇ over a region, with x and y measured from `origin`, along its edges by Green's theorem. */
export function moment({ edges, box }: Region, a: number, b: number, origin: Vec3): number {
  const reach = distance(box.min, origin) + distance(box.min, box.max);
  return sum(
    edges.map((edge) => {
      const rate = (t: number): number => {
        const [x, y] = pointAt(edge, t);
        return ((x - origin[0]) ** (a + 1) / (a + 1)) * (y - origin[1]) ** b * derivativeAt(edge, t)[1];
      };
      return integrate(rate, startParam(edge), endParam(edge), 1e-12 * reach ** (a + b + 2));
    }),
  );
}

export function centroid(region: Region): [x: number, y: number] {
  const [corner, area] = [region.box.min, regionArea(region)];
  return [corner[0] + moment(region, 1, 0, corner) / area, corner[1] + moment(region, 0, 1, corner) / area];
}
