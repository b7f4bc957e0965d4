import { Fault } from '../../shared/fault.ts';
import type { Player } from '../players/player.ts';
import { type Grounds, type Tenant, Tree } from './tree.ts';

/** A tree, and who has it. */
export interface Room {
  readonly tree: Tree;
  tenant?: Tenant;
  ready: Promise<void>;
  preparing: boolean;
  users: number;
  /** Its one user writes files that must not be shared. */
  exclusive: boolean;
}

/** The scratch trees and the warm processes of all games, each bounded. The longest idle make way first. */
export class Pool {
  /** Both lists are in order of last use. */
  private rooms: Room[] = [];
  private idle: { room: Room; player: Player }[] = [];
  private busy = 0;
  private readonly stopping = new Set<Promise<void>>();
  private readonly unprepared = new WeakMap<Tenant, Fault>();

  constructor(
    private readonly grounds: Grounds,
    private readonly jobs: number,
    private readonly onReady: () => void,
  ) {}

  isPreparing(tenant: Tenant): boolean {
    return this.rooms.some((room) => room.tenant === tenant && room.preparing);
  }

  /** 2 with a process waiting, 1 with a tree, and 0 with neither. */
  warmth(tenant: Tenant): number {
    if (this.idle.some(({ room }) => room.tenant === tenant)) return 2;
    return this.rooms.some((room) => room.tenant === tenant) ? 1 : 0;
  }

  /** Runs `work` in a tree that holds this game. At most `jobs` calls may overlap. */
  async inRoom<T>(tenant: Tenant, exclusive: boolean, work: (room: Room) => Promise<T>): Promise<T> {
    const fault = this.unprepared.get(tenant);
    if (fault) throw fault;
    const free = (room: Room): boolean => room.users === 0 || (!exclusive && !room.exclusive);
    const room = this.rooms.findLast((room) => room.tenant === tenant && free(room)) ?? this.moveIn(tenant);
    this.rooms = [...this.rooms.filter((other) => other !== room), room];
    room.users++;
    room.exclusive = exclusive;
    try {
      await room.ready;
      return await work(room);
    } finally {
      room.users--;
    }
  }

  /** Runs `work` with a warm player, or a new one, and keeps it for the next batch. */
  async withPlayer<T>(room: Room, start: () => Player, work: (player: Player) => Promise<T>): Promise<T> {
    this.retire(({ player }) => !player.usable);
    const at = this.idle.findLastIndex((idle) => idle.room === room);
    const player = at < 0 ? start() : this.idle.splice(at, 1)[0]!.player;
    // Enough for head and base to keep every job warm.
    const surplus = this.idle.length + ++this.busy - 2 * this.jobs;
    this.retire((_, index) => index < surplus);
    try {
      return await work(player);
    } finally {
      this.busy--;
      this.idle.push({ room, player });
      this.retire((idle) => !idle.player.usable || !idle.room.tenant);
    }
  }

  vacate(room: Room): void {
    room.tenant = undefined;
    this.retire((idle) => idle.room === room);
  }

  /** Frees the trees and processes of one game, or of all. */
  async release(tenant?: Tenant): Promise<void> {
    for (const room of this.rooms) if (!tenant || room.tenant === tenant) this.vacate(room);
    await Promise.all(this.stopping);
  }

  private moveIn(tenant: Tenant): Room {
    const unused = this.rooms.filter((room) => room.users === 0);
    const full = this.rooms.length >= 2 * this.jobs + 1;
    const suited = unused.filter((room) => room.tree.suits(tenant));
    // A variant takes another variant's tree before the one in which the head waits.
    const variants = suited.filter((room) => room.tenant?.side.snapshot.edits.size);
    const spare = variants.length >= this.jobs ? variants[0] : undefined;
    const room = suited.find((room) => !room.tenant) ??
      spare ??
      (full ? (variants[0] ?? unused.find((room) => !room.tenant) ?? suited[0] ?? unused[0]) : undefined) ?? {
        tree: new Tree(this.grounds, `tree-${this.rooms.length + 1}`),
        ready: Promise.resolve(),
        preparing: false,
        users: 0,
        exclusive: false,
      };
    this.vacate(room);
    room.tenant = tenant;
    room.preparing = true;
    room.ready = this.prepare(room, tenant);
    return room;
  }

  private async prepare(room: Room, tenant: Tenant): Promise<void> {
    try {
      // A process of the last game must not write into the next one's files.
      await Promise.all(this.stopping);
      await room.tree.prepare(tenant);
    } catch (error) {
      room.tenant = undefined;
      if (error instanceof Fault) this.unprepared.set(tenant, error);
      throw error;
    } finally {
      room.preparing = false;
      this.onReady();
    }
  }

  private retire(which: (idle: Pool['idle'][number], index: number) => boolean): void {
    const leaving = this.idle.filter(which);
    this.idle = this.idle.filter((idle) => !leaving.includes(idle));
    for (const { player } of leaving) {
      const stopped = player.stop().finally(() => this.stopping.delete(stopped));
      this.stopping.add(stopped);
    }
  }
}
