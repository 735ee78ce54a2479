import type { ServiceTool } from './tool.ts';

export const reviewTools: ServiceTool[] = [];
