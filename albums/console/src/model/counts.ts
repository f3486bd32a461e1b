/** The sum of the counts that albumd gives for each cause or consumer. */
export function totalOf(counts: readonly { count: bigint }[] | undefined): number {
  return (counts ?? []).reduce((sum, { count }) => sum + Number(count), 0);
}
