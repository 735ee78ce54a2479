import type { ServiceTool } from './tool.ts';

export const lessonTools: ServiceTool[] = [];
