/** A list that keeps its objects when it is emptied, and fills them again. A frame then makes no garbage. */
export class Pool<T> {
  /** Only the first `length` are in use. */
  readonly items: T[] = [];
  length = 0;

  constructor(private readonly Item: new () => T) {}

  add(): T {
    if (this.length === this.items.length) this.items.push(new this.Item());
    return this.items[this.length++];
  }
}
