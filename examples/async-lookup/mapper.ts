import { type Context, Mapper } from "mrmock/hadoop";

export type Lookup = (address: string) => Promise<string | undefined>;

/** Writes (country, 1) for each address that a service knows. Plain values need no Writables. */
export class CountryMapper extends Mapper<unknown, string, string, number> {
  constructor(private readonly countryOf: Lookup) {
    super();
  }

  override async map(
    _key: unknown,
    address: string,
    context: Context<string, number>,
  ): Promise<void> {
    const country = await this.countryOf(address);
    if (country) context.write(country, 1);
    else context.getCounter("Address", "UNKNOWN").increment(1);
  }
}
