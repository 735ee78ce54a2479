import { createScanner, getNodeValue, type Node, parseTree } from 'jsonc-parser';

export type JsonPath = readonly (string | number)[];

/** Of two equal keys the last counts, as it does for the programs that read these files. */
export function nodeAt(text: string, path: JsonPath): Node | undefined {
  let node = parseTree(text, [], { allowTrailingComma: true });
  for (const step of path) {
    if (typeof step === 'number') node = node?.type === 'array' ? node.children?.[step] : undefined;
    else node = node?.children?.findLast((child) => isProperty(child, step))?.children?.[1];
  }
  return node;
}

function isProperty(node: Node, key: string): boolean {
  return node.type === 'property' && node.children?.[0]?.value === key;
}

export function valueAt(text: string, path: JsonPath): unknown {
  const node = nodeAt(text, path);
  // The parser's objects have no prototype, which would make them unequal to ordinary ones.
  return node && structuredClone(getNodeValue(node));
}

export function endOf(node: Node): number {
  return node.offset + node.length;
}

/** The offset of the comma that follows a node, past any comments. */
export function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** What stands between a container's brackets. */
export function interior(text: string, container: Node): string {
  return text.slice(container.offset + 1, endOf(container) - 1);
}
