package bitvec

import "golang.org/x/sys/cpu"

// vectorBodies returns the implementations in assembly that this processor can run, fastest first.
func vectorBodies() (all []bodies) {
	hasAVX2 := cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2
	bytesAVX2 := byteBodies{compressAVX2, expandMaxAVX2, expandMinAVX2, maxAVX2, incrementAVX2, belowAVX2, transposeAVX2, transposeBitsAVX2}
	if hasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512CD && cpu.X86.HasAVX512VL {
		// The first processors with AVX-512 cannot compress bytes.
		widest := bytesAVX2
		if cpu.X86.HasAVX512VBMI2 {
			widest = byteBodies{compressAVX512, expandMaxAVX512, expandMinAVX512, maxAVX512, incrementAVX512, belowAVX2, transposeAVX2, transposeBitsAVX2}
		}
		all = append(all, bodies{"avx512", orAVX512, orAndAVX512, andAVX512, andNotAVX512, orCellsAVX512,
			decideAVX512, trapAVX512, spreadAVX512, carryAVX512, neighboursAVX512, slideAVX512, scatterAVX512, gatherAVX512, dropEmptyAVX512, meetAVX512, differAVX2, writeSpansAVX2, readSpansAVX2,
			bandStepsAVX512, bandBesideAVX512, bandSlideAVX512, bandDecideAVX512, bandTrapAVX512, bandRemoveAVX512, bandRemoveIntoAVX512,
			widest, listBodies{stepsAVX512, renumberAVX512, rankAVX512, claimAVX2, countDownAVX2}})
	}
	if hasAVX2 {
		all = append(all, bodies{"avx2", orAVX2, orAndAVX2, andAVX2, andNotAVX2, orCellsAVX2,
			decideAVX2, trapAVX2, spreadAVX2, carryAVX2, neighboursAVX2, slideAVX2, scatterAVX2, gatherAVX2, dropEmptyAVX2, meetAVX2, differAVX2, writeSpansAVX2, readSpansAVX2,
			bandStepsAVX2, bandBesideAVX2, bandSlideAVX2, bandDecideAVX2, bandTrapAVX2, bandRemoveAVX2, bandRemoveIntoAVX2,
			bytesAVX2, listBodies{stepsAVX2, renumberAVX2, rankGo, claimAVX2, countDownAVX2}})
	}
	return all
}
