//! Written by `examples/tune`, in thousandths of a pawn.

/// For two armies early and late in a game, and then the same for more.
#[rustfmt::skip]
pub(super) const WEIGHTS: [[i32; 4]; super::terms::TERMS] = [
    [   158,     54,     32,     31], // Turn
    [   440,    380,    440,    380], // BishopPair
    [   -33,    -69,    -33,    -69], // Exposure
    [   200,    149,    200,    149], // Temple
    [   141,   -413,    141,   -413], // Destroyer
    [    14,     11,     14,     11], // PawnProgress
    [    -5,     31,     -5,     31], // PassedProgress
    [     4,     31,      4,     31], // FreeProgress
    [     9,     47,      9,     47], // SafeProgress
    [    49,     51,     49,     51], // Passed
    [   -85,    -18,   -105,   -124], // Loose
    [   -43,    -41,    -72,    -65], // Attacked
    [   -24,    -12,    -34,    -15], // Offered
    [     0,      0,    -74,    -62], // Doomed
    [   -10,     -4,    -24,     -3], // Threatened
    [   -50,    -62,    -72,    -65], // ThreatenedTwice
    [  -400,   -400,   -512,   -644], // Checked
    [    99,     39,    116,    119], // Guards
    [  -166,   -140,   -576,   -368], // NoFlight
    [   -58,    -32,   -160,   -103], // OneFlight
    [   -74,     -2,   -133,    -46], // Siege
    [   -60,    -19,    -94,    -30], // SiegeSquared
    [  -129,    -22,   -226,    -74], // Holes
    [   -10,      6,    -33,    -15], // OpenLines
    [    -7,      4,     -3,      6], // OpenLeaps
    [  -271,   -163,   -391,   -196], // QueenCheck
    [  -429,    -89,   -545,   -164], // RookCheck
    [  -176,    -25,   -335,   -181], // BishopCheck
    [  -268,    -62,   -359,   -199], // MageCheck
    [  -251,    -81,   -275,   -145], // KnightCheck
    [   -43,    -21,    -61,    -25], // RashCheck
    [  -738,   -641,  -1079,   -641], // CheckWithNoFlight
    [  -251,   -179,   -327,   -274], // CheckWithOneFlight
    [  -105,    -17,   -120,    -40], // CheckInSiege
    [     0,      0,   -557,   -195], // TwoChecks
    [     0,      0,  -1385,   -871], // TwoChecksWithNoFlight
    [  -164,   -178,   -234,   -228], // Pinned
    [  -525,   -474,  -1222,   -639], // ForeignShield
    [  -414,   -405,   -406,   -419], // CthulhuShield
    [     0,      0,      0,      0], // Material of a king
    [ 10736,  11115,  10736,  11115], // Material of a queen
    [  6206,   7320,   6206,   7320], // Material of a rook
    [  2357,   2611,   2357,   2611], // Material of a bishop
    [   978,   1161,    978,   1161], // Material of a knight
    [   616,    838,    616,    838], // Material of a pawn
    [  3846,   3811,   3846,   3811], // Material of a mage
    [  1119,   1430,   1119,   1430], // Material of a sectarian
    [  2872,   2590,   2872,   2590], // Material of a castigator
    [    -3,     -2,     -3,     -2], // Mobility of a king
    [    47,     29,     47,     29], // Mobility of a queen
    [    49,      0,     49,      0], // Mobility of a rook
    [    12,     29,     12,     29], // Mobility of a bishop
    [    22,     11,     22,     11], // Mobility of a knight
    [     0,      0,      0,      0], // Mobility of a pawn
    [    53,     24,     53,     24], // Mobility of a mage
    [    -3,      4,     -3,      4], // Mobility of a sectarian
    [     0,      0,      0,      0], // Mobility of a castigator
    [     2,      1,      2,      1], // Cramp of a king
    [   -47,    -40,    -47,    -40], // Cramp of a queen
    [   -57,    -47,    -57,    -47], // Cramp of a rook
    [   -80,    -81,    -80,    -81], // Cramp of a bishop
    [   -59,    -52,    -59,    -52], // Cramp of a knight
    [     0,      0,      0,      0], // Cramp of a pawn
    [   -60,    -60,    -60,    -60], // Cramp of a mage
    [     1,     -6,      1,     -6], // Cramp of a sectarian
    [     0,      0,      0,      0], // Cramp of a castigator
    [  -140,     11,   -140,     11], // Development of a king
    [     1,      0,      1,      0], // Development of a queen
    [     1,     -1,      1,     -1], // Development of a rook
    [    86,     76,     86,     76], // Development of a bishop
    [    56,     52,     56,     52], // Development of a knight
    [     0,      0,      0,      0], // Development of a pawn
    [    44,     50,     44,     50], // Development of a mage
    [    -1,     -1,     -1,     -1], // Development of a sectarian
    [    -1,     -2,     -1,     -2], // Development of a castigator
    [  -187,    152,   -265,   -163], // Advance of a king
    [     1,      0,      1,      0], // Advance of a queen
    [     4,     -7,      4,     -7], // Advance of a rook
    [     0,     -2,      0,     -2], // Advance of a bishop
    [     9,      1,      9,      1], // Advance of a knight
    [   -38,    -14,    -38,    -14], // Advance of a pawn
    [    -9,      0,     -9,      0], // Advance of a mage
    [     7,      0,      7,      0], // Advance of a sectarian
    [    -3,     -2,     -3,     -2], // Advance of a castigator
    [     0,      0,      0,      0], // Centre of a king
    [    18,     15,     18,     15], // Centre of a queen
    [     8,      1,      8,      1], // Centre of a rook
    [    19,     11,     19,     11], // Centre of a bishop
    [    37,     17,     37,     17], // Centre of a knight
    [     0,      0,      0,      0], // Centre of a pawn
    [    10,     18,     10,     18], // Centre of a mage
    [    16,      9,     16,      9], // Centre of a sectarian
    [    -2,     -2,     -2,     -2], // Centre of a castigator
    [     0,      0,      0,      0], // Approach of a king
    [    16,     13,     16,     13], // Approach of a queen
    [    30,     -3,     30,     -3], // Approach of a rook
    [     6,     12,      6,     12], // Approach of a bishop
    [    46,     33,     46,     33], // Approach of a knight
    [     0,      0,      0,      0], // Approach of a pawn
    [    -3,     10,     -3,     10], // Approach of a mage
    [    32,     88,     32,     88], // Approach of a sectarian
    [     0,     -5,      0,     -5], // Approach of a castigator
];
