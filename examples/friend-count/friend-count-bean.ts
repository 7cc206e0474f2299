import type { DataInput, DataOutput, Writable } from "mrmock/hadoop";

/** Another user, and whether that user is a friend already. It needs no equals or hashCode. */
export class FriendCountBean implements Writable {
  constructor(
    public name = "",
    public isFriend = false,
  ) {}

  write(out: DataOutput): void {
    out.writeUTF(this.name);
    out.writeBoolean(this.isFriend);
  }

  readFields(input: DataInput): void {
    this.name = input.readUTF();
    this.isFriend = input.readBoolean();
  }
}
