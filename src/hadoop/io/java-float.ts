// Java prints the shortest decimal of two or more digits that reads back as the same number.

export function doubleToString(value: number): string {
  return inJavaNotation(value, (size) => {
    const shortest = size.toExponential();
    return shortest.includes(".") ? shortest : size.toExponential(1);
  });
}

export function floatToString(value: number): string {
  return inJavaNotation(value, (size) => {
    for (let decimals = 1; ; decimals++) {
      const rounded = roundHalfEven(size, decimals);
      if (Math.fround(Number(rounded)) === size) return rounded;
    }
  });
}

/** toExponential alone rounds a tie upwards. */
function roundHalfEven(size: number, decimals: number): string {
  const tie = /^(.*[02468])5(e.*)$/.exec(size.toExponential(decimals + 1));
  const isExact = tie && size.toExponential(40).replace(/0+e/, "e") === tie[0];
  return isExact ? tie[1] + tie[2] : size.toExponential(decimals);
}

function inJavaNotation(value: number, toExponential: (size: number) => string): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  const size = Math.abs(value);
  const exponential = toExponential(size);
  const [mantissa, exponent] = exponential.split("e");
  const withPoint = (digits: string): string => String(Number(digits)).replace(/^\d+$/, "$&.0");
  const text =
    size >= 1e-3 && size < 1e7
      ? withPoint(exponential)
      : `${mantissa.replace(/(?<=\.\d+?)0+$/, "")}E${Number(exponent)}`;
  return value < 0 ? `-${text}` : text;
}
