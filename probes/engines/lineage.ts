/** The node and all that hold it, from the inside out. */
export function lineage<N extends { readonly parent?: N | null }>(node: N): N[] {
  return node.parent ? [node, ...lineage(node.parent)] : [node];
}
