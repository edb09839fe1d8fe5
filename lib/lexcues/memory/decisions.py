"""The steps from coded queries to decisions: search, vote, and search wider if need be."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexcues.memory.codes import Floats, Integers, examples, row_codes
from lexcues.memory.search import Found, Search
from lexcues.memory.store import Settings, Store
from lexcues.memory.votes import count_votes

# Given queries and classes in pairs, says whether each class may vote on its query.
Veto = Callable[[Integers, Integers], NDArray[np.bool_]]
_WIDEST_K = 256


class Decisions(NamedTuple):
    """What was decided for each query. Classes and exemplars are given by their codes."""

    winner: Integers  # -1 if no class was allowed to vote
    probabilities: csr_array
    total_vote: Floats
    neighbours: Found  # empty unless asked for
    vote: Floats  # of each neighbour


def decide(
    store: Store, queries: Integers | None, *, allowed: Veto | None = None, explain: bool = False
) -> Decisions:
    """Classify coded queries, or with None, each distinct exemplar by all the others."""
    with ThreadPoolExecutor(store.settings.threads) as pool:
        job = _Job(store, pool, queries is None, allowed, explain, store.settings)
        return job.run(store.features if queries is None else queries)


class _Part(NamedTuple):
    queries: Integers
    winner: Integers
    total_vote: Floats
    cells: tuple[Floats, Integers, Integers]  # probability, query, class
    neighbours: Found
    vote: Floats


@dataclass
class _Job:
    store: Store
    pool: ThreadPoolExecutor
    leave_out: bool
    allowed: Veto | None
    explain: bool
    settings: Settings

    def run(self, queries: Integers) -> Decisions:
        n = queries.shape[1]
        winner, total_vote = np.full(n, -1), np.zeros(n)
        parts: list[_Part] = []
        waiting, job = np.arange(n), self
        while len(waiting):
            for part in job.parts(queries, waiting):
                winner[part.queries], total_vote[part.queries] = part.winner, part.total_vote
                parts.append(part)
            # Where every neighbour was vetoed, look further.
            k = 4 * job.settings.k
            waiting = np.flatnonzero(winner < 0) if k <= _WIDEST_K else waiting[:0]
            job = replace(job, settings=replace(job.settings, k=k))
        probability, query, label = map(np.concatenate, zip(*(p.cells for p in parts), strict=True))
        found = Found(*map(np.concatenate, zip(*(p.neighbours for p in parts), strict=True)))
        probabilities = csr_array((probability, (query, label)), (n, len(self.store.seniority)))
        return Decisions(
            winner, probabilities, total_vote, found, np.concatenate([p.vote for p in parts])
        )

    def parts(self, queries: Integers, chosen: Integers) -> list[_Part]:
        store, index = self.store, self.store.index
        # One level more than k in case of a tie, and one more if the query's own may empty.
        levels = self.settings.k + 1 + self.leave_out
        kinds = queries[:, chosen]
        if self.leave_out:
            kinds = kinds * len(store.seniority) + store.classes[chosen]
        parts: list[_Part] = []
        for places in index.batches(kinds):
            batch = chosen[places]
            rows = np.array([row_codes(kind[None]) for kind in kinds[:, places]])

            def costs(feature: int, batch: Integers = batch, rows: Integers = rows) -> Floats:
                first = batch[examples(rows[feature])]
                without = store.classes[first] if self.leave_out else None
                return store.costs(feature, queries[feature, first], without)

            search = Search(index, list(self.pool.map(costs, range(len(rows)))), rows, self.pool)
            decide = partial(self.part, search, queries, batch, levels)
            parts += self.pool.map(decide, index.slices(queries[:, batch], levels))
        return parts

    def part(
        self, search: Search, coded: Integers, batch: Integers, levels: int, places: Integers
    ) -> _Part:
        store, k, queries = self.store, self.settings.k, batch[places]
        found, n = search.nearest(places, levels), len(places)
        if self.leave_out:
            found = found.where(
                (found.exemplar != queries[found.query]) | (store.counts[found.exemplar] > 1)
            )
            found = found._replace(
                level=found.level - found.level[examples(found.query)][found.query]
            )
        is_exact = np.zeros(n, bool)
        if k == 1 and (at_zero := np.flatnonzero(found.distance == 0)).size:
            # As in TiMBL, identical exemplars then outrank others that are also at distance 0.
            same = (
                store.features[:, found.exemplar[at_zero]]
                == coded[:, queries[found.query[at_zero]]]
            )
            identical = np.zeros(len(found.query), bool)
            identical[at_zero] = same.all(axis=0)
            is_exact[found.query[identical]] = True
            found = found.where(identical | (found.level > 0) | ~is_exact[found.query])

        depth = found.level.max() + 1
        distances = np.full((n, depth), np.inf)
        np.minimum.at(distances, (found.query, found.level), found.distance)
        distances[np.isinf(distances)] = np.nan
        classes, column = np.unique(store.classes[found.exemplar], return_inverse=True)
        counts = store.counts[found.exemplar]
        seniority = store.seniority[classes]
        if self.leave_out:
            counts = counts - (found.exemplar == queries[found.query])
            seniority = seniority - (classes == store.classes[queries, None])
        cells = (found.query * depth + found.level) * len(classes) + column
        exemplars = np.bincount(cells, counts, n * depth * len(classes)).reshape(n, depth, -1)
        if self.allowed:
            query, label = np.nonzero(exemplars.any(axis=1))
            vetoed = ~self.allowed(queries[query], classes[label])
            exemplars[query[vetoed], :, label[vetoed]] = 0

        votes, decay = self.settings.votes, self.settings.decay
        ballot = count_votes(
            exemplars, distances, seniority, is_exact, k=k, votes=votes, decay=decay
        )
        total = ballot.tally.sum(axis=1)
        query, label = np.nonzero(ballot.tally)
        vote = (ballot.worth * ballot.unit[:, None])[found.query, found.level]
        had_say = np.zeros(len(vote), bool)
        if self.explain:
            had_say = ~np.isnan(vote) & (exemplars.ravel()[cells] > 0) & (total[found.query] > 0)
        return _Part(
            queries,
            np.where(total > 0, classes[ballot.winner], -1),
            total * ballot.unit,
            (ballot.tally[query, label] / total[query], queries[query], classes[label]),
            found._replace(query=queries[found.query]).where(had_say),
            vote[had_say],
        )
