//go:build cgo

package main

// Where a C compiler is installed, Go links the C library for package net. That library reserves 64 MiB of address space for
// each thread's malloc, on top of about 750 MiB that Go's runtime takes, which passes the limit of 1 GiB that contest systems set.
// Verdict hardly calls malloc, so one arena serves all. This must be set before the runtime starts its threads.

/*
#include <malloc.h>

__attribute__((constructor)) static void shareOneArena(void) {
#ifdef M_ARENA_MAX
	mallopt(M_ARENA_MAX, 1);
#endif
}
*/
import "C"
