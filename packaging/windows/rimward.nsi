; A per-user installer. installer.py supplies VERSION, FILES, ICON, OUT, and the macros in LISTS.
; Nothing here deletes by wildcard or a whole folder, so any folder is safe to install into.

Unicode true
!ifdef UNCOMPRESSED
    SetCompress off
!else
    SetCompressor /SOLID lzma
    ; Wide enough to see that the two programs hold the same code.
    SetCompressorDictSize 32
!endif
RequestExecutionLevel user
ManifestDPIAware true

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh
!include WordFunc.nsh
!include "${LISTS}"

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Rimward"
!define CLASSES "Software\Classes"
!define PROGRAM "$INSTDIR\Rimward.exe"
!define UNINSTALLER "Uninstall Rimward.exe"
!define STILL_RUNNING 3
!define DATA_FOLDER 4
!define CANNOT_WRITE 5

Name Rimward
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Rimward"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
BrandingText "Rimward ${VERSION}"
; A program with a file left out would not start.
AllowSkipFiles off

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Rimward
VIAddVersionKey FileDescription "Rimward Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE RefuseDataFolders
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Rimward will be removed. Your campaigns, backups and settings stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Stop STATUS REASON
    MessageBox MB_OK|MB_ICONEXCLAMATION "${REASON}" /SD IDOK
    SetErrorLevel ${STATUS}
    Abort
!macroend

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed FILE
    ${DoWhile} ${FileExists} "${FILE}"
        ClearErrors
        FileOpen $0 "${FILE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
                "Rimward is still running. Close it, then choose Retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel ${STILL_RUNNING}
            Abort "Rimward is still running. Nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

!macro WaitForRimward FOLDER
    !insertmacro WaitUntilClosed "${FOLDER}\Rimward.exe"
    !insertmacro WaitUntilClosed "${FOLDER}\rimward.com"
!macroend

!macro RefuseInside FOLDER
    StrLen $1 "${FOLDER}\"
    StrCpy $1 "$0\" $1
    ${If} $1 == "${FOLDER}\"
        !insertmacro Stop ${DATA_FOLDER} "${FOLDER} is where Rimward keeps your own files. Choose another folder."
    ${EndIf}
!macroend

; These two are the folders of storage/folders.py.
Function RefuseDataFolders
    System::Call 'kernel32::GetFullPathNameW(w "$INSTDIR", i ${NSIS_MAX_STRLEN}, w .r0, p 0)'
    !insertmacro RefuseInside "$LOCALAPPDATA\Rimward"
    !insertmacro RefuseInside "$DOCUMENTS\Rimward"
FunctionEnd

!macro Associate EXTENSION TITLE
    WriteRegStr HKCU "${CLASSES}\.${EXTENSION}" "" "Rimward.${EXTENSION}"
    WriteRegStr HKCU "${CLASSES}\Rimward.${EXTENSION}" "" "${TITLE}"
    WriteRegStr HKCU "${CLASSES}\Rimward.${EXTENSION}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\Rimward.${EXTENSION}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

!macro Dissociate EXTENSION TITLE
    DeleteRegKey HKCU "${CLASSES}\Rimward.${EXTENSION}"
    ReadRegStr $0 HKCU "${CLASSES}\.${EXTENSION}" ""
    ${If} $0 == "Rimward.${EXTENSION}"
        DeleteRegValue HKCU "${CLASSES}\.${EXTENSION}" ""
        DeleteRegKey /ifempty HKCU "${CLASSES}\.${EXTENSION}"
    ${EndIf}
!macroend

; SIGN is + or -. NSIS's strings are short, so a PATH that might not fit is left alone rather than cut.
!macro ChangePath SIGN
    System::Call 'advapi32::RegGetValueW(p 0x80000001, w "Environment", w "Path", i 0x1000FFFF, p 0, p 0, *i 0 r1)'
    StrLen $2 ";$INSTDIR;;"
    IntOp $1 $1 / 2
    !if "${SIGN}" == "+"
        IntOp $1 $1 + $2
    !endif
    IntOp $1 $1 + 2
    ${If} $1 < ${NSIS_MAX_STRLEN}
        ReadRegStr $0 HKCU Environment Path
        ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $0
        StrCpy $0 $0 -1 1
        !if "${SIGN}" == "+"
            ${If} $0 == ""
                StrCpy $0 $INSTDIR
            ${Else}
                StrCpy $0 "$0;$INSTDIR"
            ${EndIf}
        !endif
        ${If} $0 == ""
            DeleteRegValue HKCU Environment Path
        ${Else}
            WriteRegExpandStr HKCU Environment Path $0
        ${EndIf}
        SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 STR:Environment /TIMEOUT=1000
    ${EndIf}
!macroend

Section
    Call RefuseDataFolders
    !insertmacro WaitForRimward $INSTDIR
    ClearErrors
    CreateDirectory $INSTDIR
    GetTempFileName $0 $INSTDIR
    ${If} ${Errors}
        !insertmacro Stop ${CANNOT_WRITE} "You may not write to $INSTDIR. Start again and choose another folder."
    ${EndIf}
    Delete $0

    ; Only the older version's own uninstaller knows which files were its own.
    ReadRegStr $R0 HKCU "${ENTRY}" InstallLocation
    ${If} $R0 == ""
        StrCpy $R0 $INSTDIR
    ${EndIf}
    ${If} ${FileExists} "$R0\${UNINSTALLER}"
        !insertmacro WaitForRimward $R0
        ExecWait '"$R0\${UNINSTALLER}" /S _?=$R0'
        Delete "$R0\${UNINSTALLER}"
        RMDir $R0
    ${EndIf}

    ; The uninstaller goes first, so that even an interrupted installation can be removed.
    SetOutPath $INSTDIR
    WriteUninstaller "$INSTDIR\${UNINSTALLER}"
    WriteRegStr HKCU "${ENTRY}" DisplayName Rimward
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${ENTRY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
    WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${ENTRY}" EstimatedSize $0

    File /r "${FILES}"
    CreateShortcut "$SMPROGRAMS\Rimward.lnk" "${PROGRAM}"
    !insertmacro EachDocument Associate
    !insertmacro ChangePath +
    ${RefreshShellIcons}
SectionEnd

Section Uninstall
    !insertmacro WaitForRimward $INSTDIR
    !insertmacro RemoveFiles
    Delete "$INSTDIR\${UNINSTALLER}"
    RMDir $INSTDIR
    Delete "$SMPROGRAMS\Rimward.lnk"
    !insertmacro EachDocument Dissociate
    !insertmacro ChangePath -
    DeleteRegKey HKCU "${ENTRY}"
    ${RefreshShellIcons}
SectionEnd
