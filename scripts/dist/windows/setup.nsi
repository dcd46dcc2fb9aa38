; Installs for one user, with no administrator. installer.mjs defines VERSION, SOURCE and OUTPUT.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID zlib
Name "cadproof"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\cadproof"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\cadproof"
!define LAUNCHER "$INSTDIR\Open the workbench.cmd"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!include MUI2.nsh
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_FUNCTION OpenWorkbench
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString StillRunning ${LANG_ENGLISH} "cadproof is still running. Close its window, and any program that uses it, then try again."
LangString StillRunning ${LANG_SIMPCHINESE} "cadproof 仍在运行。请关闭它的窗口和正在使用它的程序，然后重试。"

; Removes only what an installation put there. Settings and drawings are elsewhere, and stay.
!macro RemoveProgram
  ${If} ${FileExists} "$INSTDIR\app\dist\cli.js"
    ; Windows will not delete a program that is running.
    ${Do}
      Delete "$INSTDIR\node.exe"
      ${IfNot} ${FileExists} "$INSTDIR\node.exe"
        ${Break}
      ${EndIf}
      MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDRETRY +2
      Abort
    ${Loop}
    RMDir /r "$INSTDIR\app"
  ${EndIf}
!macroend

Function OpenWorkbench
  ExecShell open "$SMPROGRAMS\cadproof.lnk"
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${SOURCE}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\cadproof.lnk" "${LAUNCHER}" "" "$INSTDIR\uninstall.exe" 0 SW_SHOWMINIMIZED
  CreateShortcut "$DESKTOP\cadproof.lnk" "${LAUNCHER}" "" "$INSTDIR\uninstall.exe" 0 SW_SHOWMINIMIZED
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "cadproof"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "${LAUNCHER}"
  Delete "$INSTDIR\cadproof.cmd"
  Delete "$INSTDIR\LICENSE-node.txt"
  Delete "$INSTDIR\uninstall.exe"
  Delete "$SMPROGRAMS\cadproof.lnk"
  Delete "$DESKTOP\cadproof.lnk"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  SetOutPath "$TEMP"
  RMDir "$INSTDIR"
SectionEnd
