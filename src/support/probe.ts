/** What promises, printers and equality checks ask of any value. */
const PROBE =
  /^(then|calls|asymmetricMatch|toJSON|inspect|href|nodeType|tagName|hasAttribute|[$@_].*)$/;

export function isProbe(name: string | symbol): boolean {
  return typeof name === "symbol" || PROBE.test(name);
}
