package math

const (
	MaxInt8, MinInt8   = 1<<7 - 1, -1 << 7
	MaxInt16, MinInt16 = 1<<15 - 1, -1 << 15
	MaxInt32, MinInt32 = 1<<31 - 1, -1 << 31
	MaxInt64, MinInt64 = 1<<63 - 1, -1 << 63
	MaxInt, MinInt     = MaxInt64, MinInt64

	MaxUint8, MaxUint16, MaxUint32, MaxUint64 = 1<<8 - 1, 1<<16 - 1, 1<<32 - 1, 1<<64 - 1
	MaxUint                                   = MaxUint64

	MaxFloat32, SmallestNonzeroFloat32 = 0x1.fffffep127, 0x1p-149
	MaxFloat64, SmallestNonzeroFloat64 = 0x1.fffffffffffffp1023, 0x1p-1074
)
