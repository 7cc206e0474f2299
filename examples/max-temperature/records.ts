import { Text } from "mrmock/hadoop";

/** A reading of -12.8 °C in 1950. */
export const RECORD =
  "0057332130999991950010103004+51317+028783FM-12+017199999V0203201N00721004501CN0100001N9-01281-01391102681";

/** The same record with another temperature and quality code. */
export function recordWith(temperature: string, quality = "1"): Text {
  return new Text(RECORD.slice(0, 87) + temperature + quality + RECORD.slice(93));
}
