import type { Writable } from "../../../hadoop/io/writable";
import { isHidden } from "../kinds/classify";
import {
  type ByteString,
  type Node,
  type Type,
  type View,
  type Watched,
  type WritableNode,
} from "../tree";
import { fieldsOf, isTransient } from "./fields";

/**
 * What the nodes of a user's Writable share, whether it was written alone or is part of another.
 */
export abstract class BaseWritableNode implements WritableNode {
  abstract readonly type: Type;
  abstract readonly bytes: ByteString;
  abstract readonly atom: ByteString;
  /** Most nodes are never opened. */
  private views: Map<View, Node | undefined> | undefined;

  abstract readBack(): Writable;

  abstract watched(): Watched;

  open(view: View = "marked"): Node | undefined {
    const views = (this.views ??= new Map<View, Node | undefined>());
    if (!views.has(view)) views.set(view, visiblePart(this.watched(), view));
    return views.get(view);
  }
}

function visiblePart({ value, markNumbers }: Watched, view: View): Node | undefined {
  if (isHidden(value)) return undefined;
  const hasTransient = view === "all";
  const whole = fieldsOf(value, {
    markNumbers: view === "marked" ? markNumbers : undefined,
    hasPlainForms: true,
    hasTransient,
  });
  const isShown = ([key, part]: [PropertyKey, unknown]): boolean =>
    typeof part !== "function" && (hasTransient || !isTransient(value, key));
  const fields = new Map([...(whole.fields ?? [])].filter(isShown));
  if (whole.type.isCollection) return { ...whole, fields };
  // Without any field, its state is in a closure or the like.
  return fields.size > 0 ? { type: { ...whole.type, kind: "object" }, fields } : undefined;
}
