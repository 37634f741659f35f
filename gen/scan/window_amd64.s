//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// BIAS fills reg with what MEMBERS adds for set k: 0xFF if the set has the bytes
// beyond ASCII, which AX says, and else 0x7F.
#define BIAS(k, reg) \
	MOVL AX, BX; \
	SHLL $(7-k), BX; \
	ORL $0x7F, BX; \
	VMOVD BX, X0; \
	VPBROADCASTB X0, reg

// MEMBERS sets the top bit of the bytes of Y2 that are in a set, for the block in
// Y0. Y1 has the bit that each byte's high nibble selects from the set's row for
// its low one. Adding 0x7F carries any such bit to the top; 0xFF gives the opposite.
#define MEMBERS(nibbles, bias) \
	VPSHUFB Y0, nibbles, Y2; \
	VPAND Y1, Y2, Y2; \
	VPADDB bias, Y2, Y2

// STORE writes a set's word: the stops of the next block, and below them those in Y2.
#define STORE(k, stops) \
	MOVL stops, (8*k+4)(DI)(CX*1); \
	VPMOVMSKB Y2, stops; \
	MOVL stops, (8*k)(DI)(CX*1)

// func classifyAVX2(words [][WindowSets]uint64, text *byte, after *[WindowSets]uint64, sets *Sets, extra byte)
TEXT ·classifyAVX2(SB), NOSPLIT, $0-49
	MOVQ words_base+0(FP), DI
	MOVQ words_len+8(FP), CX
	MOVQ text+24(FP), SI
	MOVQ after+32(FP), AX
	MOVQ 0(AX), R8
	MOVQ 8(AX), R9
	MOVQ 16(AX), R10
	MOVQ 24(AX), R11
	MOVQ sets+40(FP), DX
	VBROADCASTI128 (Sets_Nibbles+0)(DX), Y4
	VBROADCASTI128 (Sets_Nibbles+16)(DX), Y5
	VBROADCASTI128 (Sets_Nibbles+32)(DX), Y6
	VBROADCASTI128 (Sets_Nibbles+48)(DX), Y7
	MOVBLZX (Sets_Bytes+255)(DX), AX
	BIAS(0, Y8)
	BIAS(1, Y9)
	BIAS(2, Y10)
	BIAS(3, Y11)
	MOVBLZX extra+48(FP), AX
	VMOVD AX, X12
	VPBROADCASTB X12, Y12
	MOVQ $0x8040201008040201, AX
	VMOVQ AX, X13
	VINSERTI128 $1, X13, Y13, Y13
	MOVL $0x0F, AX
	VMOVD AX, X14
	VPBROADCASTB X14, Y14
	SHLQ $5, CX // a block of text and its four words are both 32 bytes

block:
	SUBQ $32, CX
	PREFETCHT0 const_windowBytes(SI)(CX*1)
	VMOVDQU (SI)(CX*1), Y0
	VPSRLW $4, Y0, Y1
	VPAND Y14, Y1, Y1
	VPSHUFB Y1, Y13, Y1
	MEMBERS(Y4, Y8)
	VPCMPEQB Y12, Y0, Y3
	VPOR Y3, Y2, Y2
	STORE(0, R8)
	MEMBERS(Y5, Y9)
	STORE(1, R9)
	MEMBERS(Y6, Y10)
	STORE(2, R10)
	MEMBERS(Y7, Y11)
	STORE(3, R11)
	JNZ block // nothing since the SUBQ has changed the flags
	VZEROUPPER
	RET

// PAIR writes set k's words for two blocks, whose stops are in mask. Those of the pair after it are in later.
#define PAIR(k, mask, later) \
	KMOVQ mask, AX; \
	MOVQ AX, (8*k)(DI)(CX*1); \
	SHLQ $32, AX, later; \
	MOVQ later, (8*k+const_blockBytes)(DI)(CX*1); \
	MOVQ AX, later

// BIT fills reg with the bit of set k.
#define BIT(k, reg) \
	MOVL $(1<<k), AX; \
	VPBROADCASTB AX, reg

// func classifyAVX512(words [][WindowSets]uint64, text string, sets *Sets, extra byte)
TEXT ·classifyAVX512(SB), NOSPLIT, $0-49
	MOVQ words_base+0(FP), DI
	MOVQ text_base+24(FP), SI
	MOVQ text_len+32(FP), BX
	MOVQ sets+40(FP), DX
	VMOVDQU8 Sets_Bytes(DX), Z4
	VMOVDQU8 (Sets_Bytes+64)(DX), Z5
	VPBROADCASTB (Sets_Bytes+255)(DX), Z6
	MOVBLZX extra+48(FP), AX
	VPBROADCASTB AX, Z7
	BIT(0, Z8)
	BIT(1, Z9)
	BIT(2, Z10)
	BIT(3, Z11)
	XORL R8, R8
	XORL R9, R9
	XORL R10, R10
	XORL R11, R11

	// The last pair comes first. K7 has the bytes that exist, and a masked load touches no others.
	MOVQ BX, CX
	NEGQ CX
	MOVQ $-1, AX
	SHRQ CX, AX
	KMOVQ AX, K7
	LEAQ -1(BX), CX
	ANDQ $-const_pairBytes, CX

pair:
	PREFETCHT0 const_windowBytes(SI)(CX*1)
	VMOVDQU8.Z (SI)(CX*1), K7, Z0
	VPMOVB2M Z0, K1
	VPCMPEQB Z7, Z0, K7, K2
	VPERMI2B Z5, Z4, Z0 // looks each byte up in Sets.Bytes, but for its top bit
	VMOVDQU8 Z6, K1, Z0
	VPTESTMB Z8, Z0, K7, K3
	VPTESTMB Z9, Z0, K7, K4
	VPTESTMB Z10, Z0, K7, K5
	VPTESTMB Z11, Z0, K7, K6
	KORQ K2, K3, K3
	PAIR(0, K3, R8)
	PAIR(1, K4, R9)
	PAIR(2, K5, R10)
	PAIR(3, K6, R11)
	KXNORQ K0, K0, K7
	SUBQ $const_pairBytes, CX
	JGE pair
	VZEROUPPER
	RET
