package bitvec

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomSets returns fewer than limit sets, each with so many members.
func randomSets(random *rand.Rand, limit, members int) []uint32 {
	sets := make([]uint32, random.IntN(limit))
	for i := range sets {
		for _, point := range random.Perm(maxPoints)[:members] {
			sets[i] |= 1 << point
		}
	}
	return sets
}

func TestStepsMatchAPlainLoop(t *testing.T) {
	withEachBody(t, func(t *testing.T, random *rand.Rand) {
		sets, links, lines := randomSets(random, 40, 1+random.IntN(maxMembers)), randomSets(random, 40, 2), randomSets(random, 17, 3)
		var want []uint32
		for _, set := range sets {
			for _, link := range links {
				leavesLine := slices.ContainsFunc(lines, func(line uint32) bool { return line&^set == 0 && line&link != 0 })
				if bits.OnesCount32(set&link) == 1 && !leavesLine {
					want = append(want, set^link)
				}
			}
		}
		got := Steps(nil, sets, links, lines)
		slices.Sort(got)
		slices.Sort(want)
		wantSame(t, "Steps", got, want)
	})
}

func TestRenumberMatchesAPlainLoop(t *testing.T) {
	withEachBody(t, func(t *testing.T, random *rand.Rand) {
		var numbering Numbering
		for point, image := range random.Perm(maxPoints) {
			numbering[point] = 1 << image
		}
		for range random.IntN(3) {
			numbering[random.IntN(maxPoints)] = Barred
		}
		sets, want := randomSets(random, 70, random.IntN(maxMembers+1)), []uint32{7}
		for _, set := range sets {
			var renumbered uint32
			for point, bit := range numbering {
				renumbered |= set >> point & 1 * bit
			}
			if renumbered&Barred == 0 {
				want = append(want, renumbered)
			}
		}
		wantSame(t, "Renumber", Renumber([]uint32{7}, sets, &numbering), want)
	})
}

func TestARankCountsTheLesserSets(t *testing.T) {
	var rankers [maxMembers + 1]*Ranker
	for members := range rankers {
		rankers[members] = NewRanker(members)
	}
	withEachBody(t, func(t *testing.T, random *rand.Rand) {
		members := random.IntN(maxMembers + 1)
		added := uint32(1)<<random.IntN(min(members, 2)+1) - 1
		sets := slices.DeleteFunc(randomSets(random, 70, members-bits.OnesCount32(added)), func(set uint32) bool { return set&added != 0 })
		want := []uint32{7}
		for _, set := range sets {
			lesser := 0
			for i, rest := 1, set|added; rest != 0; i, rest = i+1, rest&(rest-1) {
				lesser += Binomials[bits.TrailingZeros32(rest)][i]
			}
			want = append(want, uint32(lesser))
		}
		wantSame(t, "RankEach", RankEach([]uint32{7}, rankers[members], sets, added), want)
	})
}

func TestClaimAndCountDownMatchPlainLoops(t *testing.T) {
	withEachBody(t, func(t *testing.T, random *rand.Rand) {
		const size = 128
		taken, counts := []uint64{random.Uint64(), 0}, randomBytes(random, size, 4)
		for i := range counts {
			counts[i] += Spent
		}
		wantTaken, wantCounts := slices.Clone(taken), slices.Clone(counts)
		var places, claimed, spent []uint32
		for range random.IntN(2 * size) {
			place := random.Uint32N(size)
			places = append(places, place)
			if wantTaken[place/64]>>(place%64)&1 == 0 {
				claimed = append(claimed, place)
			}
			wantTaken[place/64] |= 1 << (place % 64)
			wantCounts[place]--
			if wantCounts[place] == Spent {
				spent = append(spent, place)
			}
		}
		wantSame(t, "Claim", Claim(slices.Clone(places), taken), claimed)
		wantSame(t, "Claim", taken, wantTaken)
		wantSame(t, "CountDown", CountDown(places, counts), spent)
		wantSame(t, "CountDown", counts, wantCounts)
	})
}
