const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

export interface Markup {
  readonly markup: string;
}

type Part = Markup | string | number | readonly Part[];

/** Every value put into the template is escaped, unless it is itself the result of this tag. */
export function html(template: TemplateStringsArray, ...parts: Part[]): Markup {
  return { markup: String.raw({ raw: template }, ...parts.map(render)) };
}

function render(part: Part): string {
  if (typeof part !== 'object') return String(part).replace(/[&<>"']/g, (character) => ENTITIES[character] ?? '');
  return 'markup' in part ? part.markup : part.map(render).join('');
}
