"""List the files in a download, and unpack its zips within limits."""

import contextlib
import os
import re
import shutil
import tempfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath

MOST_DOWNLOAD_MEGABYTES, MOST_DOWNLOAD_FILES = 5000, 200_000  # with all the zips inside it
MOST_ZIP_MEGABYTES, MOST_ZIP_FILES = 200, 5000  # one of a student's own zips
# Hidden files, what tools and operating systems leave behind, and copies of this library.
IGNORED = re.compile(r"\..*|__pycache__|__MACOSX|Thumbs\.db|desktop\.ini|venv|astar_lib")

Contents = dict[Path, PurePosixPath]  # each file on disk, and its path in the download


class Unpacker:
    """Each file is unpacked into a new folder of its own, so no path in a zip is ever followed."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.megabytes_left: float = MOST_DOWNLOAD_MEGABYTES
        self.files_left = MOST_DOWNLOAD_FILES

    def list_download(self, download: Path) -> Contents:
        if download.is_dir():
            return list_folder(download)
        if not download.is_file() or download.suffix.lower() != ".zip":
            raise ValueError(f"{download} is not a folder or a zip.")
        return self.unzip(download, PurePosixPath(), MOST_DOWNLOAD_MEGABYTES, MOST_DOWNLOAD_FILES)

    def unzip(
        self,
        file: Path,
        label: PurePosixPath,
        megabytes: float = MOST_ZIP_MEGABYTES,
        files: int = MOST_ZIP_FILES,
    ) -> Contents:
        """Unpack a zip whose own path in the download is `label`."""
        try:
            with zipfile.ZipFile(file) as archive:
                members = wanted_members(archive)
                # zipfile reads no more than the size that a member declares.
                size = sum(member.file_size for member in members) / 1e6
                megabytes, files = min(megabytes, self.megabytes_left), min(files, self.files_left)
                if size > megabytes or len(members) > files:
                    raise ValueError(
                        f"it is over the limit of {megabytes:,.0f} MB or {files:,} files"
                    )
                self.megabytes_left -= size
                self.files_left -= len(members)
                return {self.extract(archive, one): label / path for one, path in members.items()}
        # zipfile raises RuntimeError for a password.
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
            cause = "it has a password" if "password" in str(error) else error
            raise ValueError(f"{label.name or file} could not be unzipped: {cause}.") from None

    def extract(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Path:
        # zipfile unpacks bzip2 and LZMA in one piece, with no limit on memory.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("it uses an unusual compression method")
        name = safe_name(PurePosixPath(member.filename).name[-50:])
        target = Path(tempfile.mkdtemp(dir=self.scratch), name)
        with archive.open(member) as source, target.open("wb") as copy:
            shutil.copyfileobj(source, copy)
        return target


def wanted_members(archive: zipfile.ZipFile) -> dict[zipfile.ZipInfo, PurePosixPath]:
    members = {}
    for member in archive.infolist():
        parts = [part for part in re.split(r"[/\\]", name_of(member)) if part.strip(".")]
        is_folder = member.filename.endswith(("/", "\\"))
        if parts and not is_folder and not any(map(IGNORED.fullmatch, parts)):
            members[member] = PurePosixPath(*parts)
    return members


def name_of(member: zipfile.ZipInfo) -> str:
    """A Mac writes names in UTF-8, but does not set the flag that says so."""
    with contextlib.suppress(UnicodeError):
        if not member.flag_bits & 0x800:
            return member.filename.encode("cp437").decode()
    return member.filename


def list_folder(folder: Path) -> Contents:
    """Top-level folders are listed too, so that a student whose folder is empty has a row.

    Links inside them are not: one in a student's repository could lead to anybody's file.
    """
    found = [place for place in folder.iterdir() if not IGNORED.fullmatch(place.name)]
    for place in found.copy():
        for parent, folders, names in os.walk(place):
            folders[:] = [name for name in folders if not IGNORED.fullmatch(name)]
            files = [Path(parent, name) for name in names if not IGNORED.fullmatch(name)]
            found += [file for file in files if not file.is_symlink()]
    return {file: PurePosixPath(*file.relative_to(folder).parts) for file in found}


def safe_name(name: str) -> str:
    """A name that is one plain file on any operating system."""
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f]|^\.', "_", name)
    return name.encode(errors="replace")[:200].decode(errors="ignore")
