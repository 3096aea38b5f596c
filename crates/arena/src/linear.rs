/// Gauss-Jordan elimination, which spoils the matrix. A covariance needs no pivoting, and is singular if something
/// never varied.
pub fn solve<const N: usize>(matrix: &mut [[f64; N]], mut right: [f64; N]) -> Option<[f64; N]> {
    for pivot in 0..N {
        let pivot_row = Some(matrix[pivot]).filter(|row| row[pivot] > 1e-9)?;
        for row in (0..N).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / pivot_row[pivot];
            matrix[row].iter_mut().zip(pivot_row).for_each(|(entry, above)| *entry -= factor * above);
            right[row] -= factor * right[pivot];
        }
    }
    Some(std::array::from_fn(|row| right[row] / matrix[row][row]))
}
