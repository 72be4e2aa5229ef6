//! The program inside the web page. Its source is in `src/web`.

fn main() -> std::io::Result<()> {
    queensat::web::run()
}
