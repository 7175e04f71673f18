#include "textflag.h"

// The NEON bodies of the operations on bytes. Their contracts are in bytes.go and transpose.go.

#define DST R0
#define SRC R1
#define MASK R2
#define WORDS R3    // of the mask that are left
#define SHUFFLES R4
#define SELECTED R5 // a word of the mask
#define COUNTS R6   // the number of ones in each of its bytes

// NEXT_WORD takes a word of the mask.
#define NEXT_WORD \
	MOVD.P 8(MASK), SELECTED; \
	SUB    $1, WORDS;         \
	FMOVD  SELECTED, F0;      \
	VCNT   V0.B8, V0.B8;      \
	FMOVD  F0, COUNTS

// SHUFFLE_OF loads into V1 the shuffle for the eight bytes from an offset on.
#define SHUFFLE_OF(at) \
	UBFX  $at, SELECTED, $8, R7; \
	FMOVD (SHUFFLES)(R7<<3), F1

// PASS moves a pointer past the selected ones of those bytes.
#define PASS(at, pointer) \
	UBFX $at, COUNTS, $8, R7; \
	ADD  R7, pointer

#define COMPRESS(at) \
	SHUFFLE_OF(at);               \
	FMOVD at(SRC), F2;            \
	VTBL  V1.B8, [V2.B16], V2.B8; \
	FMOVD F2, (DST);              \
	PASS(at, DST)

#define EXPAND(at, KEEP) \
	SHUFFLE_OF(at);               \
	FMOVD (SRC), F2;              \
	FMOVD at(DST), F3;            \
	VMOV  V3.B16, V4.B16;         \
	VTBX  V1.B8, [V2.B16], V4.B8; \
	KEEP  V3.B8, V4.B8, V3.B8;    \
	FMOVD F3, at(DST);            \
	PASS(at, SRC)

// EXPAND_ALL is the body of both expansions. KEEP is the instruction that chooses between two bytes.
#define EXPAND_ALL(KEEP) \
	MOVD dst_base+0(FP), DST;                                               \
	MOVD src_base+24(FP), SRC;                                              \
	MOVD mask_base+48(FP), MASK;                                            \
	MOVD mask_len+56(FP), WORDS;                                            \
	MOVD $·dealingOut(SB), SHUFFLES;                                        \
	CBZ  WORDS, done;                                                       \
word:                                                                       \
	NEXT_WORD;                                                              \
	CBZ SELECTED, next;                                                     \
	EXPAND(0, KEEP); EXPAND(8, KEEP); EXPAND(16, KEEP); EXPAND(24, KEEP);   \
	EXPAND(32, KEEP); EXPAND(40, KEEP); EXPAND(48, KEEP); EXPAND(56, KEEP); \
next:                                                                       \
	ADD  $64, DST;                                                          \
	CBNZ WORDS, word;                                                       \
done:                                                                       \
	RET

// func compressNEON(dst, src []byte, mask []uint64) int
TEXT ·compressNEON(SB), NOSPLIT, $0-80
	MOVD dst_base+0(FP), DST
	MOVD src_base+24(FP), SRC
	MOVD mask_base+48(FP), MASK
	MOVD mask_len+56(FP), WORDS
	MOVD $·closingUp(SB), SHUFFLES
	CBZ  WORDS, done

word:
	NEXT_WORD
	CBZ SELECTED, next
	COMPRESS(0); COMPRESS(8); COMPRESS(16); COMPRESS(24)
	COMPRESS(32); COMPRESS(40); COMPRESS(48); COMPRESS(56)

next:
	ADD  $64, SRC
	CBNZ WORDS, word

done:
	MOVD dst_base+0(FP), R7
	SUB  R7, DST
	MOVD DST, ret+72(FP)
	RET

// func expandMaxNEON(dst, src []byte, mask []uint64)
TEXT ·expandMaxNEON(SB), NOSPLIT, $0-72
	EXPAND_ALL(VUMAX)

// func expandMinNEON(dst, src []byte, mask []uint64)
TEXT ·expandMinNEON(SB), NOSPLIT, $0-72
	EXPAND_ALL(VUMIN)

// func maxNEON(dst, src []byte)
TEXT ·maxNEON(SB), NOSPLIT, $0-48
	MOVD dst_base+0(FP), DST
	MOVD dst_len+8(FP), R2
	MOVD src_base+24(FP), SRC
	CBZ  R2, done

group:
	VLD1   (DST), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD1.P 64(SRC), [V4.B16, V5.B16, V6.B16, V7.B16]
	VUMAX  V4.B16, V0.B16, V0.B16
	VUMAX  V5.B16, V1.B16, V1.B16
	VUMAX  V6.B16, V2.B16, V2.B16
	VUMAX  V7.B16, V3.B16, V3.B16
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(DST)
	SUB    $64, R2
	CBNZ   R2, group

done:
	RET

// RAISE adds one to those of sixteen bytes that the lowest two bytes of V0 select, and moves on to the next two.
// A test that holds gives minus one.
#define RAISE(bytes) \
	VTBL   V16.B16, [V0.B16], V5.B16; \
	VCMTST V17.B16, V5.B16, V5.B16;   \
	VSUB   V5.B16, bytes, bytes;      \
	VUSHR  $16, V0.D2, V0.D2

// func incrementNEON(dst []byte, mask []uint64)
TEXT ·incrementNEON(SB), NOSPLIT, $0-48
	MOVD  dst_base+0(FP), DST
	MOVD  mask_base+24(FP), MASK
	MOVD  mask_len+32(FP), WORDS
	VMOVQ $0, $0x0101010101010101, V16                  // for each byte, the mask's byte
	VMOVQ $0x8040201008040201, $0x8040201008040201, V17 // and its bit
	CBZ   WORDS, done

word:
	FMOVD.P 8(MASK), F0
	VLD1    (DST), [V1.B16, V2.B16, V3.B16, V4.B16]
	RAISE(V1.B16); RAISE(V2.B16); RAISE(V3.B16); RAISE(V4.B16)
	VST1.P  [V1.B16, V2.B16, V3.B16, V4.B16], 64(DST)
	SUB     $1, WORDS
	CBNZ    WORDS, word

done:
	RET

#define DST_RUNS R2
#define DST_LEFT R3  // how many runs of dst are still to be filled
#define SRC_RUNS R4
#define LAST R5      // the first of src's last sixteen runs
#define FIRST R6     // the first of the sixteen in hand
#define SIXTEEN R8   // their entries in srcRuns
#define TARGET R9    // dst, from byte FIRST on

// LOAD_PAIR interleaves eight bytes of each of two runs, whose entries are at an offset.
#define LOAD_PAIR(at, into) \
	LDPW  at(SIXTEEN), (R10, R11); \
	FMOVD (SRC)(R10), F30;         \
	FMOVD (SRC)(R11), F31;         \
	VZIP1 V31.B16, V30.B16, into

#define ZIP(a, b, low, high) \
	VZIP1 b, a, low; \
	VZIP2 b, a, high

// STORE fills sixteen bytes of the n-th run in hand, and ends the tile if that is the last of all.
#define STORE(n, from) \
	MOVWU (4*n)(DST_RUNS), R10; \
	ADD   TARGET, R10;          \
	FMOVQ from, (R10);          \
	CMP   $(n+1), DST_LEFT;     \
	BEQ   stored

// It takes eight runs of dst and sixteen of src at a time. The last sixteen overlap those before.
//
// func transposeNEON(dst []byte, dstRuns []uint32, src []byte, srcRuns []uint32)
TEXT ·transposeNEON(SB), NOSPLIT, $0-96
	MOVD dst_base+0(FP), DST
	MOVD dstRuns_base+24(FP), DST_RUNS
	MOVD dstRuns_len+32(FP), DST_LEFT
	MOVD src_base+48(FP), SRC
	MOVD srcRuns_base+72(FP), SRC_RUNS
	MOVD srcRuns_len+80(FP), LAST
	SUB  $16, LAST

eight:
	MOVD ZR, FIRST

tile:
	ADD FIRST<<2, SRC_RUNS, SIXTEEN
	ADD FIRST, DST, TARGET
	LOAD_PAIR(0, V0.B16); LOAD_PAIR(8, V1.B16); LOAD_PAIR(16, V2.B16); LOAD_PAIR(24, V3.B16)
	LOAD_PAIR(32, V4.B16); LOAD_PAIR(40, V5.B16); LOAD_PAIR(48, V6.B16); LOAD_PAIR(56, V7.B16)

	// Each round doubles the bytes that stand together: to four, eight and sixteen.
	ZIP(V0.H8, V1.H8, V8.H8, V12.H8); ZIP(V2.H8, V3.H8, V9.H8, V13.H8)
	ZIP(V4.H8, V5.H8, V10.H8, V14.H8); ZIP(V6.H8, V7.H8, V11.H8, V15.H8)
	ZIP(V8.S4, V9.S4, V0.S4, V2.S4); ZIP(V10.S4, V11.S4, V1.S4, V3.S4)
	ZIP(V12.S4, V13.S4, V4.S4, V6.S4); ZIP(V14.S4, V15.S4, V5.S4, V7.S4)
	ZIP(V0.D2, V1.D2, V8.D2, V9.D2); ZIP(V2.D2, V3.D2, V10.D2, V11.D2)
	ZIP(V4.D2, V5.D2, V12.D2, V13.D2); ZIP(V6.D2, V7.D2, V14.D2, V15.D2)

	STORE(0, F8); STORE(1, F9); STORE(2, F10); STORE(3, F11)
	STORE(4, F12); STORE(5, F13); STORE(6, F14); STORE(7, F15)

stored:
	CMP  LAST, FIRST
	BEQ  next
	ADD  $16, FIRST
	CMP  LAST, FIRST
	CSEL GT, LAST, FIRST, FIRST
	B    tile

next:
	ADD  $8, SRC
	ADD  $32, DST_RUNS
	SUBS $8, DST_LEFT
	BGT  eight
	RET
